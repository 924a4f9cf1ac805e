-- CreateTable
CREATE TABLE "Follow" (
    "itemId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "through" BIGINT NOT NULL,
    "spellEnds" BIGINT NOT NULL DEFAULT 0,
    "told" INTEGER NOT NULL DEFAULT 0,
    "noticeAt" BIGINT NOT NULL DEFAULT 0,
    "savedId" TEXT,

    CONSTRAINT "Follow_pkey" PRIMARY KEY ("itemId","personId")
);

-- CreateIndex
CREATE INDEX "Follow_personId_idx" ON "Follow"("personId");

-- AddForeignKey
ALTER TABLE "Follow" ADD CONSTRAINT "Follow_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;
