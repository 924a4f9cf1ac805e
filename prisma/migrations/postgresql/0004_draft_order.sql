-- AlterTable
ALTER TABLE "Draft" ADD COLUMN     "typedAt" BIGINT;
