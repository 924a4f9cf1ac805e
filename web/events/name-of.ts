import type { Someone } from "../../client/protocol/index.ts";
import { locale } from "../language/language.ts";
import { wording } from "./wording.ts";

/** Someone in an event. */
export const { nameOf } = wording;

const list = new Intl.ListFormat(locale, { style: "narrow" });

export const formatList = (names: string[]) => list.format(names);

export const formatNames = (people: Someone[]) => formatList(people.map(nameOf));
