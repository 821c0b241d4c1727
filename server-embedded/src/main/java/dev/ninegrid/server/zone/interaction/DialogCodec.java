package dev.ninegrid.server.zone.interaction;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Unit;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import org.jspecify.annotations.Nullable;

/** Converts a dialog to its wire form, and back after a zone's migration. */
final class DialogCodec {
    private DialogCodec() {}

    /** The handler's name is left out, since clients have no use for it. */
    static Wire.Dialog encode(Dialog dialog) {
        var wire = Wire.Dialog.newBuilder().setTitle(dialog.title()).setText(dialog.text());
        for (Dialog.Option option : dialog.options()) {
            wire.addOptionsBuilder().setId(option.id()).setText(option.text()).addAllSprites(option.sprites());
        }
        dialog.textField()
                .ifPresent(field ->
                        wire.getTextFieldBuilder().setLabel(field.label()).setMaxLength(field.maxLength()));
        return wire.build();
    }

    static Dialog decode(Nodes.ZoneState.Interaction state, @Nullable Unit unit) {
        Wire.Dialog wire = state.getDialog().getShown();
        Dialog dialog = Dialog.of(state.getDialog().getHandler(), wire.getTitle(), wire.getText());
        for (Wire.Dialog.Option option : wire.getOptionsList()) {
            dialog = dialog.option(
                    option.getId(), option.getText(), option.getSpritesList().toArray(String[]::new));
        }
        if (wire.hasTextField()) {
            dialog = dialog.textField(
                    wire.getTextField().getLabel(), wire.getTextField().getMaxLength());
        }
        dialog = state.getRequired() ? dialog.required() : dialog;
        return unit == null ? dialog : dialog.about(unit);
    }
}
