"""The sweeps that hold the kernels to the contract in `gevcore._accuracy`."""
