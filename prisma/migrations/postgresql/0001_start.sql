-- CreateTable
CREATE TABLE "Journal" (
    "id" INTEGER NOT NULL,
    "revision" BIGINT NOT NULL,
    "prunedThrough" BIGINT NOT NULL,
    "accountsRevision" BIGINT NOT NULL,
    "writes" BIGINT NOT NULL,

    CONSTRAINT "Journal_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Event" (
    "revision" BIGINT NOT NULL,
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
    "detail" TEXT,

    CONSTRAINT "Event_pkey" PRIMARY KEY ("revision")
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

    CONSTRAINT "FileLock_pkey" PRIMARY KEY ("space","fileId")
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

    CONSTRAINT "Waiter_pkey" PRIMARY KEY ("space","fileId","position")
);

-- CreateTable
CREATE TABLE "FileVersion" (
    "space" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "version" BIGINT NOT NULL,
    "userId" TEXT NOT NULL,
    "userName" TEXT NOT NULL,
    "at" BIGINT NOT NULL,

    CONSTRAINT "FileVersion_pkey" PRIMARY KEY ("space","fileId")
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

    CONSTRAINT "SpentToken_pkey" PRIMARY KEY ("space","fileId","token")
);

-- CreateTable
CREATE TABLE "Receipt" (
    "space" TEXT NOT NULL,
    "fileId" TEXT NOT NULL,
    "request" TEXT NOT NULL,
    "version" BIGINT NOT NULL,
    "forgetAt" BIGINT NOT NULL,

    CONSTRAINT "Receipt_pkey" PRIMARY KEY ("space","fileId","request")
);

-- CreateTable
CREATE TABLE "Person" (
    "id" TEXT NOT NULL,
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
    "inboxRead" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "Person_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "SignIn" (
    "id" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "oidc" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" BIGINT NOT NULL,

    CONSTRAINT "SignIn_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "App" (
    "name" TEXT NOT NULL,
    "origins" TEXT NOT NULL,
    "requestsPerSecond" INTEGER,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "App_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Key" (
    "id" TEXT NOT NULL,
    "digest" TEXT NOT NULL,
    "personId" TEXT,
    "appName" TEXT,
    "label" TEXT,
    "createdAt" BIGINT NOT NULL,

    CONSTRAINT "Key_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Setting" (
    "name" TEXT NOT NULL,
    "value" TEXT NOT NULL,

    CONSTRAINT "Setting_pkey" PRIMARY KEY ("name")
);

-- CreateTable
CREATE TABLE "Webhook" (
    "id" TEXT NOT NULL,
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
    "lastErrorAt" BIGINT,

    CONSTRAINT "Webhook_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Document" (
    "id" TEXT NOT NULL,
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

    CONSTRAINT "Document_pkey" PRIMARY KEY ("id")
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

    CONSTRAINT "DocumentVersion_pkey" PRIMARY KEY ("documentId","version")
);

-- CreateTable
CREATE TABLE "Content" (
    "id" TEXT NOT NULL,
    "looseSince" BIGINT,

    CONSTRAINT "Content_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Chunk" (
    "contentId" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "bytes" BYTEA NOT NULL,

    CONSTRAINT "Chunk_pkey" PRIMARY KEY ("contentId","index")
);

-- CreateTable
CREATE TABLE "Draft" (
    "id" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "name" TEXT NOT NULL,
    "baseVersion" BIGINT NOT NULL,
    "contentId" TEXT NOT NULL,
    "size" BIGINT NOT NULL,
    "sha256" TEXT NOT NULL,
    "refusal" TEXT,
    "updatedAt" BIGINT NOT NULL,

    CONSTRAINT "Draft_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "Copy" (
    "documentId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "version" INTEGER NOT NULL,

    CONSTRAINT "Copy_pkey" PRIMARY KEY ("documentId","personId")
);

-- CreateTable
CREATE TABLE "Grant" (
    "documentId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "edits" BOOLEAN NOT NULL,

    CONSTRAINT "Grant_pkey" PRIMARY KEY ("documentId","personId")
);

-- CreateTable
CREATE TABLE "Step" (
    "documentId" TEXT NOT NULL,
    "index" INTEGER NOT NULL,
    "name" TEXT NOT NULL,

    CONSTRAINT "Step_pkey" PRIMARY KEY ("documentId","index")
);

-- CreateTable
CREATE TABLE "Handler" (
    "documentId" TEXT NOT NULL,
    "step" INTEGER NOT NULL,
    "personId" TEXT NOT NULL,
    "current" BOOLEAN NOT NULL,

    CONSTRAINT "Handler_pkey" PRIMARY KEY ("documentId","personId","step")
);

-- CreateTable
CREATE TABLE "EditLink" (
    "id" TEXT NOT NULL,
    "documentId" TEXT NOT NULL,
    "personId" TEXT NOT NULL,
    "keyId" TEXT,
    "name" TEXT NOT NULL,
    "version" INTEGER NOT NULL,
    "holds" INTEGER NOT NULL DEFAULT 0,
    "shared" BOOLEAN NOT NULL DEFAULT false,
    "ended" BOOLEAN NOT NULL DEFAULT false,
    "expiresAt" BIGINT NOT NULL,

    CONSTRAINT "EditLink_pkey" PRIMARY KEY ("id")
);

-- CreateIndex
CREATE INDEX "Event_fileId_revision_idx" ON "Event"("fileId", "revision") WHERE ("space" = '@documents');

-- CreateIndex
CREATE INDEX "Event_notify_revision_idx" ON "Event"("notify", "revision") WHERE ("notify" IS NOT NULL);

-- CreateIndex
CREATE INDEX "FileLock_expiresAt_idx" ON "FileLock"("expiresAt");

-- CreateIndex
CREATE INDEX "FileLock_space_fence_idx" ON "FileLock"("space", "fence");

-- CreateIndex
CREATE INDEX "FileLock_remindAt_idx" ON "FileLock"("remindAt") WHERE ("remindAt" IS NOT NULL);

-- CreateIndex
CREATE INDEX "FileLock_userId_idx" ON "FileLock"("userId") WHERE ("space" = '@documents');

-- CreateIndex
CREATE INDEX "FileLock_userId_space_idx" ON "FileLock"("userId", "space") WHERE ("kind" != 'program');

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

-- AddForeignKey
ALTER TABLE "SignIn" ADD CONSTRAINT "SignIn_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Key" ADD CONSTRAINT "Key_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Key" ADD CONSTRAINT "Key_appName_fkey" FOREIGN KEY ("appName") REFERENCES "App"("name") ON DELETE SET NULL ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Document" ADD CONSTRAINT "Document_ownerId_fkey" FOREIGN KEY ("ownerId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DocumentVersion" ADD CONSTRAINT "DocumentVersion_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "DocumentVersion" ADD CONSTRAINT "DocumentVersion_contentId_fkey" FOREIGN KEY ("contentId") REFERENCES "Content"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Chunk" ADD CONSTRAINT "Chunk_contentId_fkey" FOREIGN KEY ("contentId") REFERENCES "Content"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Draft" ADD CONSTRAINT "Draft_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Draft" ADD CONSTRAINT "Draft_contentId_fkey" FOREIGN KEY ("contentId") REFERENCES "Content"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Copy" ADD CONSTRAINT "Copy_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Copy" ADD CONSTRAINT "Copy_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Grant" ADD CONSTRAINT "Grant_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Step" ADD CONSTRAINT "Step_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Handler" ADD CONSTRAINT "Handler_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "Handler" ADD CONSTRAINT "Handler_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EditLink" ADD CONSTRAINT "EditLink_documentId_fkey" FOREIGN KEY ("documentId") REFERENCES "Document"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EditLink" ADD CONSTRAINT "EditLink_personId_fkey" FOREIGN KEY ("personId") REFERENCES "Person"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "EditLink" ADD CONSTRAINT "EditLink_keyId_fkey" FOREIGN KEY ("keyId") REFERENCES "Key"("id") ON DELETE CASCADE ON UPDATE CASCADE;
