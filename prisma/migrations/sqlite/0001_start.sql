-- CreateTable
CREATE TABLE "Journal" (
    "id" INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT,
    "revision" BIGINT NOT NULL,
    "prunedThrough" BIGINT NOT NULL,
    "accountsRevision" BIGINT NOT NULL,
    "writes" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "Event" (
    "revision" BIGINT NOT NULL PRIMARY KEY,
    "at" BIGINT NOT NULL,
    "space" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "type" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "userName" TEXT NOT NULL,
    "fence" BIGINT,
    "version" BIGINT,
    "reason" TEXT,
    "actorId" TEXT,
    "actorName" TEXT,
    "token" TEXT,
    "notify" TEXT,
    "detail" TEXT
);

-- CreateTable
CREATE TABLE "FileLock" (
    "space" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "userName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "tokens" TEXT NOT NULL,
    "fence" BIGINT NOT NULL,
    "acquiredAt" BIGINT NOT NULL,
    "lastHeartbeat" BIGINT NOT NULL,
    "expiresAt" BIGINT NOT NULL,
    "ttlMs" BIGINT NOT NULL,
    "phase" TEXT NOT NULL,
    "note" TEXT,
    "owner" TEXT,
    "via" TEXT,
    "keyId" TEXT,
    "connection" TEXT,
    "awaySince" BIGINT,
    "remindAt" BIGINT,

    PRIMARY KEY ("space", "fileId")
);

-- CreateTable
CREATE TABLE "Waiter" (
    "space" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "position" BIGINT NOT NULL,
    "userId" TEXT NOT NULL,
    "userName" TEXT NOT NULL,
    "kind" TEXT NOT NULL,
    "ttlMs" BIGINT NOT NULL,
    "note" TEXT,
    "owner" TEXT,
    "via" TEXT,
    "keyId" TEXT,
    "token" TEXT,
    "call" TEXT,
    "lapsesAt" BIGINT,

    PRIMARY KEY ("space", "fileId", "position")
);

-- CreateTable
CREATE TABLE "FileVersion" (
    "space" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "version" BIGINT NOT NULL,
    "userId" TEXT NOT NULL,
    "userName" TEXT NOT NULL,
    "at" BIGINT NOT NULL,

    PRIMARY KEY ("space", "fileId")
);

-- CreateTable
CREATE TABLE "SpentToken" (
    "space" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "token" TEXT NOT NULL,
    "userId" TEXT NOT NULL,
    "reason" TEXT NOT NULL,
    "event" TEXT,
    "forgetAt" BIGINT NOT NULL,

    PRIMARY KEY ("space", "fileId", "token")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "space" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "request" TEXT NOT NULL,
    "version" BIGINT NOT NULL,
    "forgetAt" BIGINT NOT NULL,

    PRIMARY KEY ("space", "fileId", "request")
);

-- CreateTable
CREATE TABLE "Person" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "department" TEXT,
    "phone" TEXT,
    "language" TEXT,
    "searchText" TEXT NOT NULL,
    "passwordHash" TEXT,
    "mustChangePassword" BOOLEAN NOT NULL DEFAULT false,
    "oidcIssuer" TEXT,
    "oidcSubject" TEXT,
    "admin" BOOLEAN NOT NULL,
    "adminByClaim" BOOLEAN NOT NULL DEFAULT false,
    "disabled" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" BIGINT NOT NULL,
    "inboxRead" BIGINT NOT NULL DEFAULT 0
);

-- CreateTable
CREATE TABLE "SignIn" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "personId" TEXT NOT NULL,
    "oidc" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" BIGINT NOT NULL,
    CONSTRAINT "SignIn_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "App" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "origins" TEXT NOT NULL,
    "requestsPerSecond" INTEGER,
    "createdAt" BIGINT NOT NULL
);

-- CreateTable
CREATE TABLE "Key" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "digest" TEXT NOT NULL,
    "personId" TEXT,
    "appName" TEXT,
    "label" TEXT,
    "createdAt" BIGINT NOT NULL,
    CONSTRAINT "Key_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE SET NULL ON UPDATE CASCADE,
    CONSTRAINT "Key_appName_fkey" FOREIGN KEY ("appName") REFERENCES "App" ("name") ON DELETE SET NULL ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL PRIMARY KEY,
    "value" TEXT NOT NULL
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "url" TEXT NOT NULL,
    "topics" TEXT NOT NULL,
    "secret" TEXT NOT NULL,
    "paused" BOOLEAN NOT NULL DEFAULT false,
    "createdAt" BIGINT NOT NULL,
    "cursor" BIGINT NOT NULL,
    "shift" TEXT,
    "shiftLapses" BIGINT,
    "deliveredAt" BIGINT,
    "failures" INTEGER NOT NULL DEFAULT 0,
    "retryAt" BIGINT,
    "lastError" TEXT,
    "lastErrorAt" BIGINT
);

-- CreateTable
CREATE TABLE "Document" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "name" TEXT NOT NULL,
    "searchText" TEXT NOT NULL,
    "ownerId" TEXT NOT NULL,
    "everyoneReads" BOOLEAN NOT NULL,
    "everyoneEdits" BOOLEAN NOT NULL,
    "createdAt" BIGINT NOT NULL,
    "deletedAt" BIGINT,
    "revision" BIGINT NOT NULL,
    "version" INTEGER NOT NULL,
    "size" BIGINT NOT NULL,
    "savedAt" BIGINT NOT NULL,
    "savedById" TEXT NOT NULL,
    "savedByName" TEXT NOT NULL,
    "step" INTEGER,
    "stepRevision" BIGINT NOT NULL DEFAULT 0,
    CONSTRAINT "Document_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "Person" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "DocumentVersion" (
    "documentId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "contentId" TEXT NOT NULL,
    "size" BIGINT NOT NULL,
    "userId" TEXT NOT NULL,
    "userName" TEXT NOT NULL,
    "at" BIGINT NOT NULL,
    "comment" TEXT,
    "restoredFrom" INTEGER,

    PRIMARY KEY ("documentId", "version"),
    CONSTRAINT "DocumentVersion_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "DocumentVersion_contentId_fkey" FOREIGN KEY ("contentId") REFERENCES "Content" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Content" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "looseSince" BIGINT
);

-- CreateTable
CREATE TABLE "Chunk" (
    "contentId" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "bytes" BLOB NOT NULL,

    PRIMARY KEY ("contentId", "index"),
    CONSTRAINT "Chunk_contentId_fkey" FOREIGN KEY ("contentId") REFERENCES "Content" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Draft" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "personId" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "baseVersion" BIGINT NOT NULL,
    "contentId" TEXT NOT NULL,
    "size" BIGINT NOT NULL,
    "sha256" TEXT NOT NULL,
    "refusal" TEXT,
    "updatedAt" BIGINT NOT NULL,
    CONSTRAINT "Draft_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "Draft_contentId_fkey" FOREIGN KEY ("contentId") REFERENCES "Content" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Copy" (
    "documentId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,

    PRIMARY KEY ("documentId", "personId"),
    CONSTRAINT "Copy_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Copy_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Grant" (
    "documentId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "edits" BOOLEAN NOT NULL,

    PRIMARY KEY ("documentId", "personId"),
    CONSTRAINT "Grant_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Grant_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Step" (
    "documentId" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "name" TEXT NOT NULL,

    PRIMARY KEY ("documentId", "index"),
    CONSTRAINT "Step_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "Handler" (
    "documentId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "personId" TEXT NOT NULL,
    "current" BOOLEAN NOT NULL,

    PRIMARY KEY ("documentId", "personId", "step"),
    CONSTRAINT "Handler_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "Handler_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE RESTRICT ON UPDATE CASCADE
);

-- CreateTable
CREATE TABLE "EditLink" (
    "id" TEXT NOT NULL PRIMARY KEY,
    "documentId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "keyId" TEXT,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "holds" INTEGER NOT NULL DEFAULT 0,
    "shared" BOOLEAN NOT NULL DEFAULT false,
    "ended" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" BIGINT NOT NULL,
    CONSTRAINT "EditLink_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document" ("id") ON DELETE CASCADE ON UPDATE CASCADE,
    CONSTRAINT "EditLink_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person" ("id") ON DELETE RESTRICT ON UPDATE CASCADE,
    CONSTRAINT "EditLink_keyId_fkey" FOREIGN KEY ("keyId") REFERENCES "Key" ("id") ON DELETE CASCADE ON UPDATE CASCADE
);

-- CreateIndex
CREATE INDEX "Event_fileId_revision_idx" ON "Event"("fileId", "revision") WHERE "space" = '@documents';

-- CreateIndex
CREATE INDEX "Event_notify_revision_idx" ON "Event"("notify", "revision") WHERE "notify" IS NOT NULL;

-- CreateIndex
CREATE INDEX "FileLock_expiresAt_idx" ON "FileLock"("expiresAt");

-- CreateIndex
CREATE INDEX "FileLock_space_fence_idx" ON "FileLock"("space", "fence");

-- CreateIndex
CREATE INDEX "FileLock_remindAt_idx" ON "FileLock"("remindAt") WHERE "remindAt" IS NOT NULL;

-- CreateIndex
CREATE INDEX "FileLock_userId_idx" ON "FileLock"("userId") WHERE "space" = '@documents';

-- CreateIndex
CREATE INDEX "FileLock_userId_space_idx" ON "FileLock"("userId", "space") WHERE "kind" != 'program';

-- CreateIndex
CREATE INDEX "Waiter_lapsesAt_idx" ON "Waiter"("lapsesAt");

-- CreateIndex
CREATE INDEX "SpentToken_forgetAt_idx" ON "SpentToken"("forgetAt");

-- CreateIndex
CREATE INDEX "Receipt_forgetAt_idx" ON "Receipt"("forgetAt");

-- CreateIndex
CREATE UNIQUE INDEX "Person_oidcIssuer_oidcSubject_key" ON "Person"("oidcIssuer", "oidcSubject");

-- CreateIndex
CREATE INDEX "SignIn_personId_idx" ON "SignIn"("personId");

-- CreateIndex
CREATE INDEX "SignIn_expiresAt_idx" ON "SignIn"("expiresAt");

-- CreateIndex
CREATE UNIQUE INDEX "Key_digest_key" ON "Key"("digest");

-- CreateIndex
CREATE UNIQUE INDEX "Document_revision_key" ON "Document"("revision");

-- CreateIndex
CREATE INDEX "Document_ownerId_idx" ON "Document"("ownerId");

-- CreateIndex
CREATE INDEX "DocumentVersion_contentId_idx" ON "DocumentVersion"("contentId");

-- CreateIndex
CREATE INDEX "Content_looseSince_idx" ON "Content"("looseSince");

-- CreateIndex
CREATE INDEX "Draft_personId_documentId_idx" ON "Draft"("personId", "documentId");

-- CreateIndex
CREATE INDEX "Draft_contentId_idx" ON "Draft"("contentId");

-- CreateIndex
CREATE INDEX "Handler_personId_current_idx" ON "Handler"("personId", "current");

-- CreateIndex
CREATE INDEX "EditLink_documentId_idx" ON "EditLink"("documentId");

-- CreateIndex
CREATE INDEX "EditLink_personId_idx" ON "EditLink"("personId");

-- CreateIndex
CREATE INDEX "EditLink_expiresAt_idx" ON "EditLink"("expiresAt");
