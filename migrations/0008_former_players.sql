CREATE TABLE `former_players` (
	`id` text PRIMARY KEY NOT NULL,
	`ended_at` integer NOT NULL
);
--> statement-breakpoint
DROP INDEX `challenges_open`;--> statement-breakpoint
CREATE INDEX `challenges_by_player` ON `challenges` (`player`,`open`);--> statement-breakpoint
-- A room is erased 90 days after its game ends, and its tokens open nothing from then on.
UPDATE `seats` SET `sealed` = '' WHERE `sealed` IS NOT NULL AND julianday(`summary` ->> 'finishedAt') <= julianday('now') - 90;
