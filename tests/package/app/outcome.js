// One fit through each entry. It serves as a classic script and as a module.
globalThis.computeOutcome = async (direct, worker) => {
  const { x, y } = globalThis.gradient;
  const options = { kernel: { type: 'rbf' }, mean: 0.8031 };
  await direct.init();
  const model = await worker.fit(x, y, options);
  const { mean } = await worker.predict(model, [0.1, 0.2, 0.3, 0.4]);
  return {
    direct: direct.fit(x, y, options).kernel.lengthScale,
    worker: model.kernel.lengthScale,
    predictions: mean.filter(Number.isFinite).length,
  };
};
