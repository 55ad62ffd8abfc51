#pragma once

#include "core/picture.hpp"
#include "dialog/widgets.hpp"

namespace chaoscrypt::plugin {

/// A small picture, with noise where it will be covered.
class Preview {
 public:
  explicit Preview(GtkWidget* box);
  void show(const Picture& picture, const Region& covered) const;
  void clear() const;

 private:
  GtkWidget* image_;
  GtkWidget* caption_;
};

}  // namespace chaoscrypt::plugin
