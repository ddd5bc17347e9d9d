// The baseline for `analyze`. It is a process too, so that both pay for starting Node and DuckDB.
import { DuckDBInstance } from '@duckdb/node-api';

const [csv = '', parquet = ''] = process.argv.slice(2);
const duckdb = await (await DuckDBInstance.create()).connect();
await duckdb.run('create table loaded as from read_csv($csv)', { csv });
await duckdb.run('copy loaded to $parquet (format parquet)', { parquet });
