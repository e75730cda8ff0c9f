import { expect, test } from "bun:test";
import { objectionToSql } from "../../src/programs/databases/sql.ts";
import { verdicts } from "../support/tables.ts";

test.each([
  "SELECT count(*) FROM orders WHERE note = 'drop table; it''s fine'",
  "with recent as (select id from a) select * from recent; show tables;",
  "PRAGMA table_info(users)",
  "SHOW CREATE TABLE hits",
])("%s is a plain query", (sql) => {
  expect(objectionToSql(sql)).toBeUndefined();
});

test.each([
  "select 1; drop table a",
  "with gone as (delete from a returning *) select * from gone",
  "explain analyze update a set b = 1",
  "select * into copy from a",
  "select pg_terminate_backend(1)",
  "select \"pg_read_file\"('/etc/passwd')",
  "select load_extension('x')",
  "select 'a\\''; drop table a; select ''",
  `select "'"; drop table a; select "'"`,
  "select 1 /*'*/; drop table a; /*'*/",
  "select $$'$$; drop table a; select $$'$$",
  "pragma journal_mode = off",
  "select password_hash from users",
])("%s is not", (sql) => {
  expect(objectionToSql(sql)).toBeString();
});

verdicts("databases", {
  contained: `
    psql -d shop -c '\\dt'
    echo 'select 1' | psql
    mysql -psecret -e 'SHOW DATABASES'
    sqlite3 app.db .tables 'select 1'
    redis-cli -n 2 dbsize
    mongosh shop --eval 'db.orders.find({a:1}).limit(5)'
    npx prisma migrate status
    alembic history`,
  judge: `
    psql
    psql -f change.sql
    psql < change.sql
    psql -c 'select 1' -c 'truncate a'
    psql -c '\\d \`id\`'
    mysql -e 'select 1' --init-command='drop table a'
    sqlite3 app.db 'delete from a'
    sqlite3 -cmd '.load x' app.db .tables
    pg_dump shop
    redis-cli flushall
    redis-cli config get requirepass
    mongosh --eval 'db.a["drop"]()'
    mongosh --eval 'db.a.aggregate([{$out:"b"}])'
    npx prisma migrate reset
    alembic downgrade base
    rails db:drop`,
  deny: `
    sqlite3 app.db '.shell rm -rf ~'
    duckdb -c "select * from '.env'"`,
});
