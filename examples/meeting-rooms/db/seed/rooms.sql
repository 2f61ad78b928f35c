INSERT OR IGNORE INTO rooms (id, name, seats) VALUES
  (1, 'Birch', 4),
  (2, 'Cedar', 8),
  (3, 'Maple', 16);
