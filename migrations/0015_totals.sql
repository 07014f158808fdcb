CREATE TABLE `totals` (
	`player` text NOT NULL,
	`period` text NOT NULL,
	`color` text NOT NULL,
	`won` integer NOT NULL,
	`drawn` integer NOT NULL,
	`lost` integer NOT NULL,
	PRIMARY KEY(`player`, `period`, `color`)
);
--> statement-breakpoint
CREATE INDEX `seats_by_outcome` ON `seats` (`player`,`outcome`,`color`,`sort_key`) WHERE outcome != 'playing';--> statement-breakpoint
CREATE INDEX `seats_by_opponent_and_outcome` ON `seats` (`player`,`opponent`,`outcome`,`color`,`sort_key`) WHERE outcome != 'playing';--> statement-breakpoint
-- The games of earlier releases are counted as src/server/db/counting.ts counts new ones.
UPDATE `seats` SET `outcome` =
	iif(`summary` ->> '$.result.reason' = 'aborted', 'aborted',
	iif(`summary` ->> '$.result.winner' = `color`, 'won',
	iif(`summary` ->> '$.result.winner' IS NOT NULL, 'lost', 'drawn')))
WHERE `outcome` IS NULL AND NOT `is_former` AND `summary` ->> '$.status' = 'finished';--> statement-breakpoint
INSERT INTO `totals`
SELECT `player`, coalesce(`periods`.`column1`, substr(`summary` ->> '$.finishedAt', 1, 7)) AS `period`, `color`,
	sum(`outcome` = 'won'), sum(`outcome` = 'drawn'), sum(`outcome` = 'lost')
FROM `seats` CROSS JOIN (VALUES ('all'), (NULL)) AS `periods`
WHERE `outcome` IN ('won', 'drawn', 'lost') GROUP BY `player`, `period`, `color`;
