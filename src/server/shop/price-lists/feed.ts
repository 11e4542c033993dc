// A YML feed as a table. Nothing that it declares or links to is read.
import { decodeHTMLStrict } from 'entities';
import { XMLParser } from 'fast-xml-parser';
import { fold } from '../../../contract/fold';
import { Failure } from '../../platform/http/failure';
import { REFUSALS as FILE_REFUSALS } from '../imports/imports.text';
import { cleanText, MAX_ROWS, type Cell, type Row } from '../imports/sheets';
import type { Role } from './headings';
import { REFUSALS, TITLES, WORDS } from './price-lists.text';
import { sampleOf, type Table } from './tables';
import { readStock } from './values';

/** An element: its children by name, its attributes under `@`, and its text. */
interface Node {
  [name: string]: Node[] | string | undefined;
}

const ROOT = /<yml_catalog[\s>]/;
const PROLOG_LENGTH = 64_000;
const TEXTS = ['name', 'typePrefix', 'vendor', 'model', 'description', 'param'];
const ARTICLES = ['vendorCode', 'article', 'shop-sku'];
const STOCKS = ['available', 'count', 'quantity'];

const COLUMNS: [Role, title: string][] = [
  ...(Object.entries(TITLES) as [Role, string][]),
  ['other', WORDS.oldPrice],
  ['trait', WORDS.params],
];

export const isFeed = (text: string): boolean =>
  /^\s*</.test(text) && ROOT.test(text.slice(0, PROLOG_LENGTH));

const childrenOf = (node: Node | undefined, name: string): Node[] => {
  const children = node?.[name];
  return Array.isArray(children) ? children : [];
};

/** The parser leaves these texts as they are written. Entities mean nothing inside CDATA. */
function textOf(node: Node | undefined): string {
  if (!node) return '';
  const parts = String(node['#text'] ?? '').split(/<!\[CDATA\[|\]\]>/);
  return cleanText(
    parts.map((part, at) => (at % 2 === 1 ? part : decodeHTMLStrict(part))).join(''),
  );
}

/** The elements that `unparsed` names keep their contents as text. */
const parserOf = (unparsed: string[]): XMLParser =>
  new XMLParser({
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    processEntities: false,
    parseTagValue: false,
    alwaysCreateTextNode: true,
    jPath: false,
    stopNodes: unparsed,
    updateTag: (name) => name !== 'url' && name !== 'picture',
    isArray: (_name, _path, _isLeaf, isAttribute) => !isAttribute,
  });

/** Offers are parsed one at a time: the tree of a whole feed takes many times its size. */
const shopParser = parserOf(['*.offer', '*.category']);
const offerParser = parserOf(TEXTS.map((name) => `offer.${name}`));

function parse(parser: XMLParser, xml: string, root: string): Node | undefined {
  try {
    return childrenOf(parser.parse(xml), root)[0];
  } catch {
    throw new Failure('unusable_file', FILE_REFUSALS.damaged);
  }
}

function parseShop(text: string): Node | undefined {
  // The parser would take a feed that was cut short, with the offers that it still has.
  if (!/<\/yml_catalog\s*>/.test(text)) throw new Failure('unusable_file', FILE_REFUSALS.damaged);
  // From the root on, which leaves the DOCTYPE out.
  const catalogue = parse(shopParser, text.slice(text.search(ROOT)), 'yml_catalog');
  return childrenOf(catalogue, 'shop')[0] ?? catalogue;
}

const parseOffer = (offer: Node): Node =>
  Object.assign(
    parse(offerParser, `<offer>${String(offer['#text'] ?? '')}</offer>`, 'offer') ?? {},
    offer,
  );

const fieldOf = (offer: Node, name: string): string => textOf(childrenOf(offer, name)[0]);

function nameOf(offer: Node): string {
  const name = fieldOf(offer, 'name');
  if (name) return name;
  // The model often has the vendor in it already.
  const model = fieldOf(offer, 'model');
  const prefixes = ['typePrefix', 'vendor']
    .map((field) => fieldOf(offer, field))
    .filter((part) => !fold(model).includes(fold(part)));
  return model && [...prefixes, model].join(' ');
}

function priceOf(offer: Node, field: string): Cell | undefined {
  const [price, currency] = [fieldOf(offer, field), fieldOf(offer, 'currencyId')];
  if (!price) return undefined;
  if (!/^(RU[RB])?$/i.test(currency)) return { text: `${price} ${currency}` };
  const from = childrenOf(offer, field)[0]?.['@from'] === 'true' ? `${WORDS.from} ` : '';
  // A feed's point is always decimal, even in «12.500».
  return { text: from + price, value: /^\d+(\.\d+)?$/.test(price) ? Number(price) : undefined };
}

function stockOf(offer: Node): Cell | undefined {
  const said = [String(offer['@available'] ?? ''), ...STOCKS.map((name) => fieldOf(offer, name))];
  if (!said.some(Boolean)) return undefined;
  const isOut = said.some((text) => text && readStock({ text }) === false);
  return isOut ? { text: WORDS.no, value: 0 } : { text: WORDS.yes, value: 1 };
}

function toRow(offer: Node, number: number, categories: Map<unknown, string>): Row {
  const cell = (text: string | undefined): Cell | undefined => (text ? { text } : undefined);
  const name = nameOf(offer);
  const params = childrenOf(offer, 'param')
    .map((param) => `${textOf(param)} ${String(param['@unit'] ?? '')}`.trim())
    .filter((value) => !name.includes(value));
  const fields: Record<keyof typeof TITLES, Cell | undefined> = {
    name: cell(name),
    price: priceOf(offer, 'price'),
    sku: cell(ARTICLES.map((field) => fieldOf(offer, field)).find(Boolean)),
    unit: undefined,
    category: cell(categories.get(fieldOf(offer, 'categoryId'))),
    inStock: stockOf(offer),
    description: cell(fieldOf(offer, 'description')),
  };
  const cells = [...Object.values(fields), priceOf(offer, 'oldprice'), cell(params.join(', '))];
  return { number, cells };
}

export function feedTable(text: string): Table {
  const shop = parseShop(text);
  const listed = (list: string, name: string): Node[] =>
    childrenOf(shop, list).flatMap((node) => childrenOf(node, name));
  const offers = listed('offers', 'offer');
  if (offers.length === 0) throw new Failure('unusable_file', REFUSALS.noOffers);
  if (offers.length > MAX_ROWS) throw new Failure('body_too_large', REFUSALS.tooMany);

  const categories = new Map<unknown, string>(
    listed('categories', 'category').map((node) => [node['@id'], textOf(node)]),
  );
  const rows = offers.map((offer, at) => toRow(parseOffer(offer), at + 1, categories));
  const columns = COLUMNS.map(([role, title], index) => ({
    index,
    letter: '',
    title,
    meaning: { role, rank: 2 },
    sample: sampleOf(rows, index),
  }));
  return { title: '', isHidden: false, hasHeader: true, isFeed: true, preamble: [], rows, columns };
}
