CREATE TABLE `paused` (
	`address` text NOT NULL,
	`kind` text NOT NULL,
	`id` text NOT NULL,
	PRIMARY KEY(`address`, `kind`, `id`)
);
