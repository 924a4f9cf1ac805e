/** The `reason` of an event for which no person wrote one. The web app translates these. */
export const stockReasons = {
  accessChanged: "Access to the document was changed.",
  moved: "The document was moved.",
  deleted: "The document was deleted.",
  newOwner: "The document has a new owner.",
  stepMoved: "The document's step is no longer yours.",
  disabled: "The account was disabled.",
  noLongerAdmin: "The account is no longer an admin's.",
  leftGroup: "The account's groups or department changed.",
  keyRevoked: "The key was revoked.",
  signedOut: "The sign-in was ended.",
  restored: "Restored from a backup",
} as const;
