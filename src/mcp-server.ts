import { version } from '../package.json';
import { serve } from './mcp/serve';

serve(process.cwd(), version);
