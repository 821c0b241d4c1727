package dev.ninegrid.fx.chat;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.View;
import dev.ninegrid.client.command.TypedLine;
import dev.ninegrid.fx.language.GameTranslator;
import dev.ninegrid.protocol.text.ChatLineSyntax;
import dev.ninegrid.text.UntrustedText;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Unit;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;

/** Runs the lines and slash commands that are typed in the chat. */
final class SlashCommandRunner {
    private static final int MAX_LISTED = 40;

    private SlashCommandRunner() {}

    /** The reason why a line cannot be run, if that is known without asking the server. */
    static Optional<UserMessage> problemWith(TypedLine line) {
        if (line instanceof TypedLine.Say say) {
            return ChatLineSyntax.problem(say.text());
        }
        if (line instanceof TypedLine.Invalid mistake) {
            return Optional.of(mistake.message());
        }
        if (line instanceof TypedLine.Wait) {
            return Optional.of(
                    UserMessage.of("/wait pauses a script in 'ninegrid console'. There is nothing to pause here."));
        }
        return Optional.empty();
    }

    /** The future completes, on any thread, with the text to show to the player, which may be empty. */
    static CompletableFuture<UserMessage> run(TypedLine line, ChatPanel.ChatContext context) {
        GameClient client = context.client();
        if (line instanceof TypedLine.Chat chat) {
            return client.chatForMessage(chat.command());
        } else if (line instanceof TypedLine.Knock knock) {
            return client.knockBack(knock.heading(), knock.distance()).thenApply(done -> UserMessage.EMPTY);
        } else if (line instanceof TypedLine.Act act) {
            return act.sendBy(client).thenApply(done -> UserMessage.EMPTY);
        } else if (line instanceof TypedLine.Use use) {
            return use.sendBy(client).thenApply(done -> UserMessage.EMPTY);
        } else if (line instanceof TypedLine.Choose choice) {
            return choice.sendBy(client).thenApply(done -> UserMessage.EMPTY);
        } else if (line instanceof TypedLine.Exchange exchange) {
            return exchange.command().sendBy(client).thenApply(done -> UserMessage.EMPTY);
        } else if (line instanceof TypedLine.Close close) {
            return close.sendBy(client).thenApply(done -> UserMessage.EMPTY);
        } else if (line instanceof TypedLine.GameCommand command) {
            return client.command(command.name(), command.arguments()).thenApply(done -> UserMessage.EMPTY);
        } else if (line instanceof TypedLine.Kick kick) {
            return client.kick(kick.name()).thenApply(done -> UserMessage.of("Kicked %s.", kick.name()));
        } else if (line instanceof TypedLine.Ban ban) {
            return client.banForMessage(ban.name());
        } else if (line instanceof TypedLine.Who) {
            return CompletableFuture.completedFuture(client.view()
                    .map(view -> listUnits(view, context.translator().get()))
                    .orElse(UserMessage.EMPTY));
        } else if (line instanceof TypedLine.Help) {
            return CompletableFuture.completedFuture(UserMessage.join(
                    "\n",
                    List.of(
                            UserMessage.of(TypedLine.HELP),
                            client.game().help(),
                            UserMessage.of("Tab completes a name, ↑ recalls a line, Ctrl+Tab switches tabs,"
                                    + " and a click on a name opens its menu."))));
        } else if (line instanceof TypedLine.Goto go) {
            context.walk().accept(go.goal());
        } else if (line instanceof TypedLine.Steer steer) {
            client.steer(steer.heading());
        } else if (line instanceof TypedLine.Stop) {
            client.stop();
        } else if (line instanceof TypedLine.Run run) {
            client.run(run.on());
        } else if (line instanceof TypedLine.Face face) {
            client.face(face.facing());
        } else if (line instanceof TypedLine.Sync sync) {
            client.configure(client.options().withSync(sync.mode()));
        } else if (line instanceof TypedLine.Register && client.hasAccount()) {
            return CompletableFuture.completedFuture(UserMessage.of("You have an account already."));
        } else if (line instanceof TypedLine.ChangePassword || line instanceof TypedLine.Register) {
            context.changePassword().run();
        }
        return CompletableFuture.completedFuture(UserMessage.EMPTY);
    }

    private static UserMessage listUnits(View view, GameTranslator translator) {
        int count = view.units().size();
        String listed = view.units().stream()
                .sorted(Comparator.comparingInt(
                        (Unit unit) -> unit.position().distanceTo(view.self().position())))
                .limit(MAX_LISTED)
                .map(unit -> String.format(
                        Locale.ROOT,
                        "%s (%.0f, %.0f)",
                        unit.kind().equals(Unit.PLAYER)
                                ? UntrustedText.isolated(unit.name())
                                : UntrustedText.isolated(unit.name().isEmpty() ? unit.kind() : translator.nameOf(unit))
                                        + " #" + unit.id(),
                        unit.position().tileX(),
                        unit.position().tileY()))
                .collect(Collectors.joining(", "));
        return count > MAX_LISTED
                ? UserMessage.of("%d in view: %s and %d more.", count, listed, count - MAX_LISTED)
                : UserMessage.of("%d in view: %s.", count, listed);
    }
}
