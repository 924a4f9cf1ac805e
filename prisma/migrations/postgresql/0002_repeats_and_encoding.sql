-- AlterTable
ALTER TABLE "Receipt" ADD COLUMN     "answer" TEXT;

-- AlterTable
ALTER TABLE "Document" ADD COLUMN     "encodedThrough" INTEGER,
ADD COLUMN     "encoding" TEXT;
