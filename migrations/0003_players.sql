CREATE TABLE `players` (
	`id` text PRIMARY KEY NOT NULL,
	`revision` integer NOT NULL,
	`key_hash` text NOT NULL,
	`name` text NOT NULL
);
--> statement-breakpoint
CREATE TABLE `seats` (
	`game` text NOT NULL,
	`color` text NOT NULL,
	`player` text NOT NULL,
	`revision` integer NOT NULL,
	`place` text NOT NULL,
	`sealed` text,
	`summary` text,
	`format` integer NOT NULL,
	`updated_at` integer NOT NULL,
	PRIMARY KEY(`game`, `color`, `player`)
);
--> statement-breakpoint
CREATE INDEX `seats_by_player` ON `seats` (`player`,`place`);