ALTER TABLE `players` ADD `seen_at` integer;--> statement-breakpoint
ALTER TABLE `seats` ADD `acted_at` integer;