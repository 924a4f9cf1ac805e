import { useEffect } from "react";

const parts = { page: "", unread: 0 };

function show(change: Partial<typeof parts>) {
  const { page, unread } = Object.assign(parts, change);
  document.title = `${unread ? `(${unread}) ` : ""}${page ? `${page} · ` : ""}Doorplate`;
}

export function usePageTitle(page: string | undefined) {
  useEffect(() => {
    show({ page });
    return () => show({ page: "" });
  }, [page]);
}

/** Plain http has no desktop notifications, so the tab itself carries the count. */
export function useUnreadInTitle(unread: number) {
  useEffect(() => {
    show({ unread });
    return () => show({ unread: 0 });
  }, [unread]);
}
