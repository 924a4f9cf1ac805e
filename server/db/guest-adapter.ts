import type { SqlDriverAdapterFactory } from "@prisma/client/runtime/client";

type Adapter = Awaited<ReturnType<SqlDriverAdapterFactory["connect"]>>;

/**
 * Makes Prisma a guest in the transactions that we open on its connection. It can neither begin nor
 * end one, and outside one its queries fail rather than commit by themselves.
 */
export function guestAdapter(adapter: Adapter, isOpen: () => boolean): SqlDriverAdapterFactory {
  const { provider, adapterName } = adapter;
  const ours = () => {
    if (!isOpen()) throw new Error("A write's client was used after the write had ended.");
    return adapter;
  };
  const queries: Pick<Adapter, "provider" | "adapterName" | "queryRaw" | "executeRaw"> = {
    provider,
    adapterName,
    queryRaw: (query) => ours().queryRaw(query),
    executeRaw: (query) => ours().executeRaw(query),
  };
  // When one of Prisma's own multi-statement operations fails, its error rolls back our whole write.
  const leaveToUs = () => Promise.resolve();
  const guest: Adapter = {
    ...queries,
    executeScript: (script) => ours().executeScript(script),
    getConnectionInfo: adapter.getConnectionInfo?.bind(adapter),
    dispose: () => adapter.dispose(),
    startTransaction: () =>
      Promise.resolve({
        ...queries,
        options: { usePhantomQuery: true },
        commit: leaveToUs,
        rollback: leaveToUs,
      }),
  };
  return { provider, adapterName, connect: () => Promise.resolve(guest) };
}
