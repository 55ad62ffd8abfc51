#include "dialog/veil_options.hpp"

#include "core/export.hpp"
#include "core/translation.hpp"

namespace chaoscrypt::plugin {

using credits::kPublicFieldNames;

VeilOptionsEntry::VeilOptionsEntry(TaskDialog& dialog, GtkWidget* box,
                                   const std::optional<job::HideOptions>& earlier,
                                   std::function<void()> repaint)
    : column_(addColumn(box)), paint_(addCaptioned(column_, tr("Pai_nt:"), gtk_combo_box_text_new())) {
  const std::array paints{tr("Frosted"), tr("Tinted"), tr("Smooth"), tr("Solid"), tr("Noise")};
  static_assert(paints.size() == kOfferedPaints.size());
  for (const char* paint : paints) gtk_combo_box_text_append_text(GTK_COMBO_BOX_TEXT(paint_), paint);
  quality_ = addCaptioned(gtk_widget_get_parent(paint_), tr("JPEG _quality:"), newNumber({1, 100, 1}, 1));
  sidecar_ = addTickBox(column_, tr("Seal the original in a s_idecar"), false,
                        tr("A second file holds the original, so the picture can go through any site."));

  const std::array fields{tr("Credi_t"), tr("Caption"),  tr("Headline"), tr("Date"),      tr("Ke_ywords"),
                          tr("Rights"),  tr("Alt text"), tr("Panorama"), tr("Resolution")};
  static_assert(fields.size() == kPublicFieldNames.size());
  fields_ = addTickBoxes(addSection(column_, tr("Metadata that anyone may read")),
                         {fields.begin(), fields.end()}, 3);
  gtk_widget_set_tooltip_text(fields_.front(),
                              tr("The creator, the credit line, the source and the copyright."));

  show(earlier.value_or(job::HideOptions()));
  dialog.remember("export-sidecar", sidecar_, "active");
  // Another sender's choices must not become the defaults for the next picture.
  if (!earlier) {
    dialog.remember("export-paint", paint_, "active");
    dialog.remember("export-quality", quality_, "text");
    numberIn(quality_);
    dialog.remember("export-public", fields_);
  }
  connect(paint_, "changed", std::move(repaint));
}

void VeilOptionsEntry::show(const job::HideOptions& options) const {
  const auto paint =
      std::find(kOfferedPaints.begin(), kOfferedPaints.end(), options.paint) - kOfferedPaints.begin();
  gtk_combo_box_set_active(GTK_COMBO_BOX(paint_), static_cast<gint>(paint));
  gtk_spin_button_set_value(GTK_SPIN_BUTTON(quality_), options.quality);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (options.publicFields.count(kPublicFieldNames.at(i)) > 0) setTicked(fields_[i]);
  }
}

void VeilOptionsEntry::fill(job::HideOptions& options) const {
  options.paint = kOfferedPaints.at(gtk_combo_box_get_active(GTK_COMBO_BOX(paint_)));
  options.quality = static_cast<int>(numberIn(quality_));
  options.sidecar = isTicked(sidecar_);
  for (std::size_t i = 0; i < fields_.size(); ++i) {
    if (isTicked(fields_[i])) options.publicFields.insert(kPublicFieldNames.at(i));
  }
}

void VeilOptionsEntry::setSensitive(bool sensitive) const {
  gtk_widget_set_sensitive(column_, static_cast<gboolean>(sensitive));
}

}  // namespace chaoscrypt::plugin
