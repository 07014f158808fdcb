ALTER TABLE `seats` RENAME COLUMN `place` TO `sort_key`;--> statement-breakpoint
ALTER TABLE `seats` ADD `salt` text DEFAULT '' NOT NULL;--> statement-breakpoint
ALTER TABLE `seats` ADD `is_former` integer DEFAULT false NOT NULL;--> statement-breakpoint
UPDATE `seats` SET `is_former` = true WHERE `sealed` IS NULL;--> statement-breakpoint
ALTER TABLE `seats` DROP COLUMN `sealed`;--> statement-breakpoint
ALTER TABLE `players` DROP COLUMN `key_hash`;--> statement-breakpoint
ALTER TABLE `players` DROP COLUMN `seen_at`;--> statement-breakpoint
ALTER TABLE `players` DROP COLUMN `name`;--> statement-breakpoint
ALTER TABLE `players` DROP COLUMN `avoided`;--> statement-breakpoint
-- A game that ended during the deploy of format 3 may still be counted as in progress.
UPDATE `seats` SET `outcome` =
	iif(`summary` ->> '$.result.reason' = 'aborted', 'aborted',
	iif(`summary` ->> '$.result.winner' = `color`, 'won',
	iif(`summary` ->> '$.result.winner' IS NOT NULL, 'lost', 'drawn')))
WHERE `outcome` = 'playing' AND `summary` ->> '$.status' = 'finished';--> statement-breakpoint
UPDATE `opponents` SET `won` = `totals`.`won`, `drawn` = `totals`.`drawn`, `lost` = `totals`.`lost`, `playing` = `totals`.`playing`
FROM (
	SELECT `player`, `opponent`, sum(`outcome` = 'won') AS `won`, sum(`outcome` = 'drawn') AS `drawn`,
		sum(`outcome` = 'lost') AS `lost`, sum(`outcome` = 'playing') AS `playing`
	FROM `seats` WHERE `outcome` IS NOT NULL GROUP BY `player`, `opponent`
) AS `totals`
WHERE (`opponents`.`player`, `opponents`.`opponent`) = (`totals`.`player`, `totals`.`opponent`)
AND `opponents`.`playing` != `totals`.`playing`;
