// What the element builders in dom.js take.

/** False, null and undefined are left out, so that `condition && element` can stand in a list. */
export type Child = Node | string | number | false | null | undefined | readonly Child[];

type Listeners = {
  [Name in keyof HTMLElementEventMap as `on${Name}`]?:
    | ((event: HTMLElementEventMap[Name]) => unknown)
    | null;
};

type Value = string | number | boolean | null | undefined;

export type Attributes = Listeners & Record<string, Value | ((event: never) => unknown)>;
