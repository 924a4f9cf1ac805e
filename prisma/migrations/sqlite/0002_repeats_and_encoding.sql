-- AlterTable
ALTER TABLE "Receipt" ADD COLUMN "answer" TEXT;

-- AlterTable
ALTER TABLE "Document" ADD COLUMN "encodedThrough" INTEGER;
ALTER TABLE "Document" ADD COLUMN "encoding" TEXT;
