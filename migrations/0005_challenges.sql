CREATE TABLE `challenges` (
	`id` text PRIMARY KEY NOT NULL,
	`player` text NOT NULL,
	`revision` integer NOT NULL,
	`created_at` integer NOT NULL,
	`open` integer NOT NULL,
	`listed` integer NOT NULL,
	`challenge` text NOT NULL,
	`format` integer NOT NULL
);
--> statement-breakpoint
CREATE INDEX `challenges_listed` ON `challenges` (`created_at`,`id`) WHERE listed = 1;--> statement-breakpoint
CREATE INDEX `challenges_open` ON `challenges` (`player`) WHERE open = 1;