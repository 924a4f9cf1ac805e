-- AlterTable
ALTER TABLE "DocumentVersion" ADD COLUMN     "sittingFrom" INTEGER;

-- CreateTable
CREATE TABLE "WopiLink" (
    "linkId" TEXT NOT NULL,
    "callbackUrl" TEXT NOT NULL,
    "pageOrigin" TEXT NOT NULL,
    "openedOn" INTEGER NOT NULL,
    "replaces" BIGINT,
    "token" TEXT,
    "lockId" TEXT,

    CONSTRAINT "WopiLink_pkey" PRIMARY KEY ("linkId")
);

-- CreateIndex
CREATE UNIQUE INDEX "WopiLink_token_key" ON "WopiLink"("token");

-- AddForeignKey
ALTER TABLE "WopiLink" ADD CONSTRAINT "WopiLink_linkId_fkey" FOREIGN KEY ("linkId") REFERENCES "EditLink"("id") ON DELETE CASCADE ON UPDATE CASCADE;
