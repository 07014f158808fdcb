/** The build turns a style sheet into its minified text. */
declare module "*.css" {
  const css: string;
  export default css;
}

/** Whether this is the package's widget, which has all its parts in one module. */
declare const IS_PACKAGED: boolean;
