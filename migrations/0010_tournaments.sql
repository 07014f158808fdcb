CREATE TABLE `members` (
	`tournament` text NOT NULL,
	`player` text NOT NULL,
	`organises` integer NOT NULL,
	`edition` integer NOT NULL,
	`active_at` integer NOT NULL,
	PRIMARY KEY(`tournament`, `player`)
);
--> statement-breakpoint
CREATE INDEX `members_by_player` ON `members` (`player`,`active_at`);--> statement-breakpoint
CREATE TABLE `tournaments` (
	`id` text PRIMARY KEY NOT NULL,
	`revision` integer NOT NULL,
	`listed_until` integer,
	`head` text NOT NULL,
	`format` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `tournaments_listed` ON `tournaments` (`listed_until`) WHERE listed_until IS NOT NULL;