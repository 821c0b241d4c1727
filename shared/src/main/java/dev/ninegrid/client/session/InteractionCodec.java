package dev.ninegrid.client.session;

import dev.ninegrid.client.DialogPrompt;
import dev.ninegrid.client.Interaction;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.text.UntrustedText;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.stream.Collectors;

/** Decodes what the server says is open, and cleans its texts. */
final class InteractionCodec {
    private InteractionCodec() {}

    /** Empty if nothing is open, or only something of a kind that this client does not know. */
    static Optional<Interaction> decode(Wire.Interaction wire) {
        return switch (wire.getKindCase()) {
            case DIALOG -> Optional.of(dialog(wire));
            case SHOP -> Optional.of(TradingCodec.decode(wire.getSerial(), unitOf(wire), wire.getShop()));
            case CONTAINER -> Optional.of(TradingCodec.decode(wire.getSerial(), unitOf(wire), wire.getContainer()));
            case TRADE -> Optional.of(TradingCodec.decode(wire.getSerial(), unitOf(wire), wire.getTrade()));
            default -> Optional.empty();
        };
    }

    private static OptionalInt unitOf(Wire.Interaction wire) {
        return wire.getUnit() == 0 ? OptionalInt.empty() : OptionalInt.of(wire.getUnit());
    }

    private static DialogPrompt dialog(Wire.Interaction wire) {
        Wire.Dialog dialog = wire.getDialog();
        Wire.Dialog.TextField field = dialog.getTextField();
        return new DialogPrompt(
                wire.getSerial(),
                unitOf(wire),
                wire.getRequired(),
                UntrustedText.clean(dialog.getTitle()),
                dialog.getText().lines().map(UntrustedText::clean).collect(Collectors.joining("\n")),
                dialog.getOptionsList().stream()
                        .map(option -> new DialogPrompt.Answer(
                                UntrustedText.clean(option.getId()),
                                UntrustedText.clean(option.getText()),
                                option.getSpritesList().stream()
                                        .map(UntrustedText::clean)
                                        .toList()))
                        .toList(),
                dialog.hasTextField()
                        ? Optional.of(
                                new DialogPrompt.Field(UntrustedText.clean(field.getLabel()), field.getMaxLength()))
                        : Optional.empty());
    }
}
