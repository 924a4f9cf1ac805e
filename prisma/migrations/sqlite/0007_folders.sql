CREATE TABLE "Folder" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "parentId" TEXT,
    "name" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,
    "nameKey" TEXT NOT NULL,
    "sortName" TEXT NOT NULL,
    "access" TEXT,
    "createdAt" BIGINT NOT NULL,
    "deletedAt" BIGINT,
    "erasedBy" TEXT,
    "scoped" INTEGER NOT NULL,
    "height" INTEGER NOT NULL
);

CREATE TABLE "FolderListing" (
    "folderId" TEXT NOT NULL,
    "principal" TEXT NOT NULL,

    PRIMARY KEY ("folderId", "principal"),
    CONSTRAINT "FolderListing_folderId_fkey" FOREIGN KEY ("folderId") REFERENCES "Folder" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- In place: rebuilding the table would drop the triggers that keep NameIndex.
ALTER TABLE "Document" ADD COLUMN "folderId" TEXT REFERENCES "Folder" ("id") ON DELETE RESTRICT ON UPDATE CASCADE;
ALTER TABLE "Document" ADD COLUMN "nameKey" TEXT NOT NULL DEFAULT '';
ALTER TABLE "Document" ADD COLUMN "sortName" TEXT NOT NULL DEFAULT '';

CREATE INDEX "Document_folderId_revision_idx" ON "Document"("folderId", "revision");
CREATE INDEX "Document_folderId_sortName_revision_idx" ON "Document"("folderId", "sortName", "revision");
CREATE INDEX "Document_folderId_savedAt_revision_idx" ON "Document"("folderId", "savedAt", "revision");
CREATE INDEX "Document_folderId_nameKey_idx" ON "Document"("folderId", "nameKey");
CREATE INDEX "Document_folderId_idx" ON "Document"("folderId") WHERE "access" IS NOT NULL;
CREATE INDEX "Folder_parentId_sortName_id_idx" ON "Folder"("parentId", "sortName", "id");
CREATE INDEX "Folder_parentId_nameKey_idx" ON "Folder"("parentId", "nameKey");
CREATE INDEX "Folder_parentId_scoped_idx" ON "Folder"("parentId", "scoped");
CREATE INDEX "Folder_deletedAt_idx" ON "Folder"("deletedAt") WHERE "deletedAt" IS NOT NULL;
CREATE INDEX "FolderListing_principal_folderId_idx" ON "FolderListing"("principal", "folderId");
CREATE INDEX "Sitting_personId_idx" ON "Sitting"("personId") WHERE "way" = 'any';

ALTER TABLE "Listing" ADD COLUMN "sortName" TEXT NOT NULL DEFAULT '';
CREATE INDEX "Listing_principal_list_sortName_revision_idx" ON "Listing"("principal", "list", "sortName", "revision");
