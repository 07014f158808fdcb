ALTER TABLE `tournaments` ADD `code` text;--> statement-breakpoint
ALTER TABLE `tournaments` ADD `code_until` integer;--> statement-breakpoint
CREATE INDEX `tournaments_by_code` ON `tournaments` (`code`) WHERE code IS NOT NULL;