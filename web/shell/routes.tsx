import { Button } from "@mantine/core";
import { IconMapQuestion } from "@tabler/icons-react";
import { type ComponentType, lazy } from "react";
import { createBrowserRouter, Link, useRouteError } from "react-router";
import { Empty, Failed } from "../parts/states.tsx";
import { SetUpPage } from "../sign-in/SetUpPage.tsx";
import { SignedIn } from "../sign-in/SignedIn.tsx";
import { Frame } from "./Frame.tsx";
import { t } from "./strings.ts";

/** A page that is fetched when it is first shown: the export of that name from its module. */
function onDemand<Name extends string>(
  name: Name,
  load: () => Promise<Record<Name, ComponentType>>,
) {
  return lazy(async () => ({ default: (await load())[name] }));
}

function NotFound() {
  return (
    <Empty icon={<IconMapQuestion />} title={t("notFound")}>
      <Button component={Link} to="/" variant="default">
        {t("toFiles")}
      </Button>
    </Empty>
  );
}

/** Mostly a page's code that could not be fetched: offline, or gone since an upgrade. */
function Crashed() {
  return <Failed error={useRouteError()} retry={() => location.reload()} />;
}

const pages = [
  {
    path: "documents/:id",
    Component: onDemand("DocumentPage", () => import("../document/DocumentPage.tsx")),
  },
  { path: "drafts", Component: onDemand("DraftsPage", () => import("../drafts/DraftsPage.tsx")) },
  { path: "*", Component: NotFound },
];

export const router = createBrowserRouter(
  [
    { path: "setup", Component: SetUpPage, ErrorBoundary: Crashed },
    {
      element: (
        <SignedIn>
          <Frame />
        </SignedIn>
      ),
      ErrorBoundary: Crashed,
      children: [{ ErrorBoundary: Crashed, children: pages }],
    },
  ],
  { basename: new URL(document.baseURI).pathname },
);
