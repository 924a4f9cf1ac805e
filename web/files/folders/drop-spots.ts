/** Where things can be put. A null id is the top. */
export interface Spot {
  id: string | null;
  name: string;
}

/** The attributes of an element that takes drops. Inside a table, its whole row does. */
export const dropSpot = ({ id, name }: Spot) => ({ "data-spot": id ?? "", "data-spot-name": name });

export function spotAt(target: EventTarget | null) {
  if (!(target instanceof Element)) return undefined;
  const row = target.closest("[data-row]");
  const marked = row ? row.querySelector("[data-spot]") : target.closest("[data-spot]");
  if (!(marked instanceof HTMLElement)) return undefined;
  const { spot, spotName = "" } = marked.dataset;
  return { id: spot || null, name: spotName, element: row ?? marked };
}
