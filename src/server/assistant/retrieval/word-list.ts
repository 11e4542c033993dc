import { stemOf } from './morphology';

/**
 * Looks words up in lists written as text. `кот` stands for its inflected forms, `=кот` for that
 * spelling alone, and `кот*` for every word that begins so. The most specific item wins.
 */
export class WordList<Value> {
  private readonly forms = new Map<string, Value>();
  private readonly stems = new Map<string, Value>();
  private readonly beginnings = new Map<string, Value>();
  /** Every item without its mark. */
  readonly spellings: string[] = [];

  add(items: string, value: Value): this {
    for (const item of items.trim().split(/\s+/)) {
      const word = item.replace(/[=*]/, '');
      this.spellings.push(word);
      this.forms.set(word, value);
      if (item.endsWith('*')) this.beginnings.set(word, value);
      else if (item === word) this.stems.set(stemOf(word), value);
    }
    return this;
  }

  find(word: string, stem: string): Value | undefined {
    let found = this.forms.get(word) ?? this.stems.get(stem);
    for (let end = word.length; found === undefined && end > 2; end--) {
      found = this.beginnings.get(word.slice(0, end));
    }
    return found;
  }
}
