package dev.ninegrid.server.zone.interaction;

import dev.ninegrid.api.Choice;
import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Player;
import dev.ninegrid.api.Unit;
import dev.ninegrid.game.GameNames;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.Handler;
import dev.ninegrid.server.game.rules.InvalidRequestException;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A dialog that one player has been asked. Its handler is looked up by name, so it outlasts a reload. */
final class DialogInteraction implements OpenInteraction {
    private final ZoneContext context;
    private final OpenInteractions interactions;
    private final PlayerEntity player;
    private final Dialog dialog;
    private final Wire.Dialog shown;

    private record CheckedChoice(Player player, String option, String text, Dialog dialog) implements Choice {
        @Override
        public Unit unit() {
            return dialog.unit()
                    .orElseThrow(() -> new IllegalStateException(
                            "The dialog '" + dialog.handler() + "' is about no unit. Ask it with .about(unit)."));
        }
    }

    DialogInteraction(ZoneContext context, OpenInteractions interactions, PlayerEntity player, Dialog dialog) {
        this.context = context;
        this.interactions = interactions;
        this.player = player;
        this.dialog = dialog;
        shown = DialogCodec.encode(dialog);
    }

    /** Throws if the dialog could not be shown or answered in this zone. */
    static void check(ZoneContext context, Dialog dialog) {
        Map<String, Handler<Choice>> handlers = context.game().rules().choices();
        if (dialog.options().isEmpty()) {
            require(
                    !dialog.isRequired() && dialog.textField().isEmpty(),
                    "A dialog that is required or has a text field needs an option to answer with. Add one.");
        } else if (!handlers.containsKey(dialog.handler())) {
            throw new IllegalArgumentException("The dialog '%s' has no handler. Add one with rules.onChoice; %s."
                    .formatted(dialog.handler(), GameNames.choices(handlers.keySet())));
        }
        for (Dialog.Option option : dialog.options()) {
            require(
                    option.id().equals(UntrustedText.clean(option.id())),
                    "An option's id must be one printable line, with no space at either end.");
            option.sprites()
                    .forEach(sprite ->
                            ApiArguments.requireEntry(context.game().data().sprites(), "sprites", sprite));
        }
        dialog.unit()
                .ifPresent(unit -> require(
                        unit instanceof Entity && unit.zone().equals(context.api()),
                        "The dialog is about a unit in another zone. Name one in the player's zone."));
    }

    private static void require(boolean condition, String otherwise) {
        if (!condition) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    Dialog dialog() {
        return dialog;
    }

    @Override
    public @Nullable Entity unit() {
        return (Entity) dialog.unit().orElse(null);
    }

    @Override
    public boolean isRequired() {
        return dialog.isRequired();
    }

    /** A reload may have removed the handler. */
    @Override
    public boolean isValid() {
        return dialog.options().isEmpty() || context.game().rules().choices().containsKey(dialog.handler());
    }

    @Override
    public boolean isConstant() {
        return true;
    }

    @Override
    public void describe(Wire.Interaction.Builder view) {
        view.setDialog(shown);
    }

    @Override
    public boolean handle(Wire.InteractionRequest request) {
        if (!request.hasChoice()) {
            throw OpenInteractions.wrongWindow();
        }
        var choice = new CheckedChoice(
                player,
                checkOption(request.getChoice().getOption()),
                checkText(request.getChoice().getText()),
                dialog);
        Handler<Choice> handler =
                Objects.requireNonNull(context.game().rules().choices().get(dialog.handler()));
        // Closing is part of the handler's transaction, so the dialog is used up exactly if the answer takes effect.
        var closeAndHandle = new Handler<Choice>(handler.id(), same -> {
            interactions.close(player);
            handler.code().accept(same);
        });
        return context.dispatcher()
                .runRequest(closeAndHandle, choice, () -> "the dialog '" + dialog.handler() + "'", player);
    }

    private String checkOption(String id) {
        if (dialog.options().isEmpty()) {
            throw new InvalidRequestException(UserMessage.of("This dialog has no options. Close it."));
        }
        if (dialog.options().stream().noneMatch(option -> option.id().equals(id))) {
            throw new InvalidRequestException(UserMessage.of(
                    "There is no option '%s'. Choose one of these: %s.",
                    UntrustedText.excerpt(id),
                    dialog.options().stream().map(Dialog.Option::id).collect(Collectors.joining(", "))));
        }
        return id;
    }

    private String checkText(String typed) {
        String line = UntrustedText.clean(typed);
        if (!line.isEmpty()) {
            Dialog.TextField field = dialog.textField()
                    .orElseThrow(() -> new InvalidRequestException(
                            UserMessage.of("This dialog has no text field. Choose an option alone.")));
            UntrustedText.tooLong(UserMessage.of("Your answer"), line, field.maxLength())
                    .ifPresent(problem -> {
                        throw new InvalidRequestException(problem);
                    });
        }
        return line;
    }

    @Override
    public void encode(Nodes.ZoneState.Interaction.Builder state) {
        state.getDialogBuilder().setHandler(dialog.handler()).setShown(shown);
    }
}
