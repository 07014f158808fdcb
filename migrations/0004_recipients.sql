CREATE TABLE `recipients` (
	`player` text PRIMARY KEY NOT NULL,
	`address` text NOT NULL,
	`confirm_hash` text NOT NULL,
	`confirmed_at` integer
);
--> statement-breakpoint
CREATE INDEX `recipients_by_address` ON `recipients` (`address`,`confirmed_at`);--> statement-breakpoint
CREATE INDEX `recipients_by_link` ON `recipients` (`confirm_hash`);--> statement-breakpoint
ALTER TABLE `addresses` ADD `link_day` integer DEFAULT 0 NOT NULL;--> statement-breakpoint
ALTER TABLE `addresses` ADD `links` integer DEFAULT 0 NOT NULL;