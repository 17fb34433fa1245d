// Chooses the first screen's language as `Language.of_browser` would, while Python is still starting.

/**
 * @param {readonly string[]} preferred The browser's language tags.
 * @param {{ languages: Record<string, string>, defaultLanguage: string }} facts
 */
export function lookUpLanguage(preferred, { languages, defaultLanguage }) {
  for (const tag of preferred) {
    for (const parts = tag.toLowerCase().split("-"); parts.length; parts.pop()) {
      const language = languages[parts.join("-")];
      if (language) return language;
    }
  }
  return defaultLanguage;
}
