// Loaded ahead of the CLI. It ends a program that would connect to anything but the stand-in, before it does.
const { Socket } = require('node:net');

const { connect } = Socket.prototype;

Socket.prototype.connect = function (...given) {
  // `net.connect` hands on its arguments as one list.
  const [{ host, port }] = given.flat();
  if (`http://${host}:${port}` === process.env.STAND_IN_URL) return connect.apply(this, given);
  console.error(`${host}:${port} is not the stand-in.`);
  process.exit(99);
};
