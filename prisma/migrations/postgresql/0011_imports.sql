-- CreateTable
CREATE TABLE "Imported" (
    "key" TEXT NOT NULL,
    "drive" TEXT NOT NULL,
    "itemId" TEXT NOT NULL,
    "stamp" TEXT NOT NULL,
    "sha256" TEXT,
    "version" INTEGER NOT NULL,
    "original" TEXT,
    "givenName" TEXT,

    CONSTRAINT "Imported_pkey" PRIMARY KEY ("key","drive")
);

-- CreateIndex
CREATE INDEX "Imported_itemId_idx" ON "Imported"("itemId") WHERE ("original" IS NOT NULL);
