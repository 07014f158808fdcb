CREATE TABLE `opponents` (
	`player` text NOT NULL,
	`opponent` text NOT NULL,
	`id` text NOT NULL,
	`last_game` text NOT NULL,
	`met_at` integer NOT NULL,
	`games` integer NOT NULL,
	`won` integer NOT NULL,
	`drawn` integer NOT NULL,
	`lost` integer NOT NULL,
	`playing` integer NOT NULL,
	PRIMARY KEY(`player`, `opponent`)
);
--> statement-breakpoint
CREATE INDEX `opponents_by_id` ON `opponents` (`player`,`id`);--> statement-breakpoint
CREATE INDEX `opponents_by_time` ON `opponents` (`player`,`met_at`,`id`) WHERE games > 0;--> statement-breakpoint
ALTER TABLE `challenges` ADD `invitee` text;--> statement-breakpoint
ALTER TABLE `challenges` ADD `delivered` integer DEFAULT false NOT NULL;--> statement-breakpoint
CREATE INDEX `challenges_delivered` ON `challenges` (`invitee`) WHERE delivered = 1;--> statement-breakpoint
ALTER TABLE `players` ADD `former_ids` text;--> statement-breakpoint
ALTER TABLE `players` ADD `avoided` text;--> statement-breakpoint
ALTER TABLE `seats` ADD `opponent` text;--> statement-breakpoint
ALTER TABLE `seats` ADD `outcome` text;--> statement-breakpoint
CREATE INDEX `seats_by_opponent` ON `seats` (`player`,`opponent`,`place`) WHERE outcome != 'playing';--> statement-breakpoint
-- The games of earlier releases are counted as src/server/db/opponents.ts counts new ones.
UPDATE `seats` SET `opponent` = (
	SELECT `other`.`player` FROM `seats` AS `other`
	WHERE `other`.`game` = `seats`.`game` AND `other`.`color` != `seats`.`color`
	AND `other`.`player` != `seats`.`player` AND `other`.`sealed` IS NOT NULL
) WHERE `sealed` IS NOT NULL;--> statement-breakpoint
UPDATE `seats` SET `outcome` =
	iif(`summary` ->> '$.status' != 'finished', 'playing',
	iif(`summary` ->> '$.result.reason' = 'aborted', 'aborted',
	iif(`summary` ->> '$.result.winner' = `color`, 'won',
	iif(`summary` ->> '$.result.winner' IS NOT NULL, 'lost', 'drawn'))))
WHERE `opponent` IS NOT NULL;--> statement-breakpoint
INSERT INTO `opponents`
SELECT `player`, `opponent`, lower(hex(randomblob(8))), `game`,
	max(coalesce(round(unixepoch(`summary` ->> '$.finishedAt', 'subsec') * 1000), `updated_at`)),
	count(*), sum(`outcome` = 'won'), sum(`outcome` = 'drawn'), sum(`outcome` = 'lost'), sum(`outcome` = 'playing')
FROM `seats` WHERE `opponent` IS NOT NULL GROUP BY `player`, `opponent`;
