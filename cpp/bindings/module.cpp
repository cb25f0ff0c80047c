#include <emscripten/heap.h>

#include "bindings/guard.hpp"
#include "core/progress.hpp"
#include "kernels/family.hpp"
#include "spatial/ordering.hpp"

namespace kriglet {
namespace {

val familiesCall(const val& /*request*/) {
  val all = val::object();
  for (const Family* family : families()) {
    all.set(family->name, objectOf({{"isScaled", val(family->scaling != Family::Scaling::none)},
                                    {"shape", val(family->shape.name)},
                                    {"isIntrinsic", val(family->isIntrinsic)}}));
  }
  return all;
}

val listenCall(const val& request) {
  static val listener;
  listener = fieldOf(request, "listener");
  progressListener = [](const char* stage, double fraction) { listener(val(stage), fraction); };
  if (listener.isUndefined()) progressListener = nullptr;
  return val::object();
}

val memoryCall(const val& /*request*/) { return objectOf({{"bytes", val(double(emscripten_get_heap_size()))}}); }

val neighborSetsCall(const val& request) {
  const auto data = readData(request, Merging::none);
  const int width = placeOf(request, "width");
  requireMemory(4.0 * width * double(data->size()), "Finding these neighbours", "Use fewer.");
  NeighborSets sets = findNeighborSets(data->points, width);
  const Indices callerRow = data->callerRows();
  for (Indices* rows : {&sets.order, &sets.neighbors}) {
    for (int& row : *rows) row = row < 0 ? row : callerRow[row];
  }
  return objectOf({{"order", toArray(sets.order)}, {"neighbors", toArray(sets.neighbors)}, {"width", val(sets.width)}});
}

}  // namespace

EMSCRIPTEN_BINDINGS(module) {
  emscripten::function("families", &guarded<familiesCall>);
  emscripten::function("listen", &guarded<listenCall>);
  emscripten::function("memory", &guarded<memoryCall>);
  emscripten::function("neighborSets", &guarded<neighborSetsCall>);
}

}  // namespace kriglet
