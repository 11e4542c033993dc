export const products = `
  CREATE TABLE products (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    price INTEGER CHECK (price >= 0),
    is_price_from INTEGER NOT NULL CHECK (is_price_from = 0 OR price IS NOT NULL),
    sku TEXT,
    unit TEXT,
    category TEXT,
    in_stock INTEGER NOT NULL,
    description TEXT,
    terms TEXT NOT NULL,
    photo_id TEXT,
    client_id TEXT,
    is_sample INTEGER NOT NULL DEFAULT 0,
    version INTEGER NOT NULL
  ) STRICT;
  CREATE INDEX products_by_category ON products (category);
  CREATE INDEX products_by_photo ON products (photo_id) WHERE photo_id IS NOT NULL;
  CREATE INDEX products_by_client ON products (client_id) WHERE client_id IS NOT NULL;
  CREATE INDEX sample_products ON products (is_sample) WHERE is_sample = 1;

  CREATE TABLE catalogue (
    id INTEGER PRIMARY KEY CHECK (id = 1),
    revision INTEGER NOT NULL
  ) STRICT;
  INSERT INTO catalogue VALUES (1, 0);

  -- The triggers call no function of ours, so plain SQL on any connection keeps the index true.
  CREATE VIRTUAL TABLE product_index USING fts5 (
    terms, content = '', contentless_delete = 1, tokenize = 'ascii', detail = none,
    prefix = '1 2 3 4 5 6 7 8'
  );
  CREATE TRIGGER index_product AFTER INSERT ON products BEGIN
    INSERT INTO product_index (rowid, terms) VALUES (new.id, new.terms);
  END;
  CREATE TRIGGER reindex_product AFTER UPDATE OF terms ON products
  WHEN new.terms != old.terms BEGIN
    UPDATE product_index SET terms = new.terms WHERE rowid = new.id;
  END;
  CREATE TRIGGER unindex_product AFTER DELETE ON products BEGIN
    DELETE FROM product_index WHERE rowid = old.id;
  END;
`;
