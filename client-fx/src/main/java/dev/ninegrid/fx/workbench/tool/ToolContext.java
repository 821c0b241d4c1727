package dev.ninegrid.fx.workbench.tool;

import static dev.ninegrid.fx.language.UiText.relayed;

import dev.ninegrid.client.GameClient;
import dev.ninegrid.client.replay.ReplayClient;
import dev.ninegrid.client.status.ClientDebugger;
import dev.ninegrid.diagnostics.DebugText;
import dev.ninegrid.fx.async.FutureFailures;
import dev.ninegrid.protocol.WorldCodec;
import dev.ninegrid.protocol.text.PlayerText;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.world.Position;
import dev.ninegrid.world.Unit;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import javafx.application.Platform;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.beans.property.SimpleStringProperty;
import javafx.beans.property.StringProperty;
import org.jspecify.annotations.Nullable;

/** What the tools share: the client, the unit in hand, and the orders that go to the server. */
public final class ToolContext {

    public final GameClient client;
    public final ClientDebugger debugger;

    /** The id of the unit in hand; 0 means the player's own. */
    public final IntegerProperty picked = new SimpleIntegerProperty();

    /** Whose view to take; 0 means the player's own. */
    public final IntegerProperty viewAs = new SimpleIntegerProperty();

    /** Why the server sends no reports; empty while it does. */
    public final StringProperty refusal = new SimpleStringProperty("");

    /** What came of the last thing that was asked for. */
    public final StringProperty outcome = new SimpleStringProperty("");

    /** What takes the next click on the ground. */
    public final ObjectProperty<@Nullable Consumer<Position>> groundClickHandler = new SimpleObjectProperty<>();

    public ToolContext(GameClient client) {
        this.client = client;
        debugger = client.debugger();
    }

    public Optional<ReplayClient> replay() {
        return client instanceof ReplayClient replay ? Optional.of(replay) : Optional.empty();
    }

    public Optional<Wire.ZoneReport> report() {
        return refusal.get().isEmpty() ? debugger.report() : Optional.empty();
    }

    public int unitId() {
        return picked.get() != 0
                ? picked.get()
                : client.view().map(view -> view.self().id()).orElse(0);
    }

    public Optional<Wire.ZoneReport.Inspection> inspection() {
        return report().map(Wire.ZoneReport::getInspection)
                .filter(found -> found.getUnit().getUnitsCount() == 1
                        && found.getUnit().getUnits(0).getId() == unitId());
    }

    public Optional<Unit> unit() {
        return client.view()
                .flatMap(view -> view.unit(unitId()))
                .or(() -> inspection()
                        .map(found -> WorldCodec.decode(found.getUnit()).get(0)));
    }

    public String unitName() {
        return unit().map(DebugText::name).orElse("#" + unitId());
    }

    public void pick(int unit) {
        picked.set(client.view().filter(view -> view.self().id() == unit).isPresent() ? 0 : unit);
    }

    /** Tells whether the click was awaited. */
    public boolean consumeGroundClick(Position ground) {
        Consumer<Position> taker = groundClickHandler.get();
        groundClickHandler.set(null);
        if (taker != null) {
            taker.accept(ground);
        }
        return taker != null;
    }

    public void order(Wire.DebugOrder.Builder order) {
        showOutcome(debugger.order(order));
    }

    public void showOutcome(CompletableFuture<String> work) {
        var unused = work.whenCompleteAsync(
                (sentence, failure) ->
                        outcome.set(failure == null ? relayed(PlayerText.clean(sentence)) : reasonOf(failure)),
                Platform::runLater);
    }

    public static String reasonOf(Throwable failure) {
        return PlayerText.clean(FutureFailures.reasonOf(failure));
    }
}
