CREATE TABLE `addresses` (
	`hash` text PRIMARY KEY NOT NULL,
	`secret` text NOT NULL,
	`blocked` integer DEFAULT false NOT NULL,
	`day` integer DEFAULT 0 NOT NULL,
	`confirmations` integer DEFAULT 0 NOT NULL
);
--> statement-breakpoint
CREATE TABLE `games` (
	`id` text PRIMARY KEY NOT NULL,
	`version` integer NOT NULL,
	`listed` integer NOT NULL,
	`finished_at` integer NOT NULL,
	`white` text,
	`black` text,
	`winner` text,
	`reason` text NOT NULL,
	`ply` integer NOT NULL,
	`game` text
);
--> statement-breakpoint
CREATE INDEX `games_listed` ON `games` (`finished_at`,`id`) WHERE listed = 1;--> statement-breakpoint
CREATE TABLE `proofs` (
	`address` text NOT NULL,
	`proof` text NOT NULL,
	PRIMARY KEY(`address`, `proof`)
);
--> statement-breakpoint
CREATE TABLE `settings` (
	`name` text PRIMARY KEY NOT NULL,
	`value` text NOT NULL
);
