import { prepareCheckout } from '../../bin/launcher/checkout.js';

/** Commands under test run from the build, which is what ships and starts sooner than the source. */
export default prepareCheckout;
