/** Importing this entry registers every `<kriglet-…>` element. */
import.meta.glob(['./*/index.ts', '!./kit/index.ts'], { eager: true });

export { figureTags, provideExamples, type Table, type TableSource } from './kit/index.js';
