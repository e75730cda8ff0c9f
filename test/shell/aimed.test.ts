import { expect, test } from "bun:test";
import { verdictOf } from "../support/gate.ts";

test.each([
  ["PGHOST=db.example.com psql -c 'select 1'", "judge"],
  ["DB_HOST=10.1.2.3 pytest", "judge"],
  ["export REDIS_ADDR=cache:6379; go test ./...", "judge"],
  ["KAFKA_BROKERS=a.internal:9092,b.internal:9092 pytest", "judge"],
  ["DJANGO_SETTINGS_MODULE=shop.settings.production pytest", "judge"],
  ["AWS_PROFILE=shop-prod pytest", "judge"],
  ["NODE_ENV=production npx jest", "judge"],
  ["export NODE_ENV=production; npx vite build && npx jest", "judge"],
  ["TF_ACC=1 go test ./...", "judge"],
  ["PGHOST=localhost psql -c 'select 1'", "contained"],
  ["DB_HOST=127.0.0.1:5432 HOST=0.0.0.0 pytest", "contained"],
  ["USE_SERVER=false BASE_URL=./shop SUITE=products pytest", "contained"],
  ["NODE_ENV=production npx vite build | tail -3", "contained"],
  ["DATABASE_URL=test.db CELERY_BROKER=memory MOCK_SERVER=msw pytest", "contained"],
  ["DB_HOST=app.localhost EMAIL_ADDRESS=a@example.com CURL=curl CHOST=x86_64-linux-gnu pytest", "contained"],
  ["API_URL=api.example.com/v1 pytest", "judge"],
  ["NODE_ENV=production npx eslint .", "contained"],
  ["NODE_ENV=test npx jest", "contained"],
  ["psql -c 'select * from pg_subscription'", "judge"],
  ["mysql -e 'show create user root'", "judge"],
  ["mvn test sonar:sonar", "judge"],
])("%s: %s", async (command, verdict) => {
  expect(await verdictOf(command)).toBe(verdict);
});
