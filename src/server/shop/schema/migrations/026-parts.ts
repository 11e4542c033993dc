export const parts = `
  ALTER TABLE outbound_parts ADD COLUMN buttons TEXT;
  CREATE INDEX outbound_parts_with_buttons ON outbound_parts (chat_id) WHERE buttons IS NOT NULL;

  ALTER TABLE outbound_parts ADD COLUMN attachment_ids TEXT;
  UPDATE outbound_parts SET attachment_ids = (
    SELECT json_group_array(id) FROM attachments WHERE message_id = outbound_parts.message_id
  ) WHERE has_photo;
  ALTER TABLE outbound_parts DROP COLUMN has_photo;
`;
