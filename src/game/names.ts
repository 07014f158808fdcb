/** White space, accents with no letter, and what Unicode lets a font leave out or draws as a blank. */
const INVISIBLE = /^[\s\p{M}\p{Cf}\p{Default_Ignorable_Code_Point}\u2800\u{1d159}]*$/u;

/** A name in which nothing can be seen is no name. */
export const visibleName = (name = ""): string => (INVISIBLE.test(name) ? "" : name);
