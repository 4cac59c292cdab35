import { micromark } from 'micromark';
import { gfm, gfmHtml } from 'micromark-extension-gfm';

/** As GitHub's flavour of Markdown renders it, raw HTML included. */
export const markdownToHtml = (markdown) =>
  micromark(markdown, { extensions: [gfm()], htmlExtensions: [gfmHtml()], allowDangerousHtml: true });

export const tagsIn = (html) => [...new Set(Array.from(html.matchAll(/<(\w+)/g), ([, tag]) => tag))].sort();

/** What a forge searches for mentions and references. */
export const outsideCode = (html) => html.replace(/<code[^>]*>.*?<\/code>/gs, '');
