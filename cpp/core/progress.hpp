#pragma once

namespace kriglet {

// Told how far long work has come: a stage such as "fit", and a fraction from 0 to 1.
inline void (*progressListener)(const char* stage, double fraction) = nullptr;

inline void reportProgress(const char* stage, double fraction) {
  if (progressListener != nullptr) progressListener(stage, fraction);
}

}  // namespace kriglet
