import { Button } from "@mantine/core";
import { IconExternalLink } from "@tabler/icons-react";
import { useMutation } from "@tanstack/react-query";
import { useState } from "react";
import type { Document, OfficeProgram } from "../../client/protocol/index.ts";
import type { Editing } from "../../client/react.ts";
import { notifyFailure } from "../api/notify.ts";
import { useSession } from "../api/session.ts";
import { write } from "../api/writes.ts";
import { OpeningDialog } from "./OpeningDialog.tsx";
import { launchUrl, programs, programsFor } from "./programs.ts";
import { t } from "./strings.ts";

/** A button for each desktop program that can edit the document in place. */
export function OpenIn({ document, editing }: { document: Document; editing: Editing }) {
  const { hiddenPrograms } = useSession().policy;
  const [opening, setOpening] = useState<OfficeProgram>();
  const open = useMutation({
    // Made at the click, since a link is pinned to the version that is current then.
    async mutationFn(program: OfficeProgram) {
      const { url } = await write("documents.link", { id: document.id });
      location.assign(launchUrl(program, url));
      setOpening(program);
    },
    onError: notifyFailure,
  });
  if (!document.may.edit) return null;

  const offered = programsFor(document.name).filter((each) => !hiddenPrograms.includes(each));
  return (
    <>
      {offered.map((program) => (
        <Button
          key={program}
          variant="default"
          leftSection={<IconExternalLink size={16} />}
          onClick={() => open.isPending || open.mutate(program)}
        >
          {t("openIn", { program: programs[program].name })}
        </Button>
      ))}
      {opening && (
        <OpeningDialog
          program={programs[opening].name}
          document={document}
          editing={editing}
          onClose={() => setOpening(undefined)}
        />
      )}
    </>
  );
}
