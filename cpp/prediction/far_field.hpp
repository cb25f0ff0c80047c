// Exact kriging of a grid without visiting every pair of a cell and a point.
//
// Over a tile of cells, the covariances k_F with far points are smooth, and so are k_FᵀC⁻¹Z, k_FᵀC⁻¹k_F and, for each
// near point i, (C⁻¹k_F)_i. A tile keeps those on a few Chebyshev nodes. Its quarters interpolate them, and take in the
// points that have become far. The smallest tiles do the same on their own cells, taking in all points that are left.
#pragma once

#include "prediction/smoother.hpp"

namespace kriglet {

class FarField {
 public:
  // Whether the method pays for these targets.
  static bool suits(const Conditioner& system, const Targets& targets, bool withVariance);

  // `inverse` is C⁻¹, or null if no variance is wanted.
  FarField(const Conditioner& system, const Panels* inverse, const Targets& targets, bool onSphere);

  // Each large tile is checked against direct kriging at some cells, and is done directly if it falls short.
  Smoothed smooth(SmoothOptions options);

 private:
  struct Range {
    Index first, count;
  };
  struct Cells {
    Range columns, rows;
  };
  // A row for each node. The columns are those of Z; and for a variance, k_FᵀC⁻¹k_F and one for each near point.
  struct Field {
    Raster nodes;
    Indices near;
    Panels functions;
  };

  void descend(const Field& parent, Cells cells);
  [[nodiscard]] Field inherit(const Field& parent, Raster nodes, const Indices& order, Index nearCount) const;
  void absorb(Field& field, const Indices& far) const;
  void write(const Field& field, Cells cells);
  [[nodiscard]] Raster nodesOver(Cells cells, Index count) const;
  [[nodiscard]] Points place(const Raster& nodes) const;
  [[nodiscard]] Indices targetsIn(Cells cells) const;
  [[nodiscard]] bool isAccurate(const Indices& rows, SmoothOptions options) const;

  const Conditioner& system_;
  const Panels* inverse_;
  const Targets& targets_;
  const Raster& raster_;
  bool onSphere_;
  Index fixedColumns_;
  Smoothed result_;
};

}  // namespace kriglet
