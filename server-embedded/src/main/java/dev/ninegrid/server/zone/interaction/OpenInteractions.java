package dev.ninegrid.server.zone.interaction;

import dev.ninegrid.api.Dialog;
import dev.ninegrid.api.Unit;
import dev.ninegrid.protocol.wire.Nodes;
import dev.ninegrid.protocol.wire.Wire;
import dev.ninegrid.server.game.rules.ApiArguments;
import dev.ninegrid.server.game.rules.InvalidRequestException;
import dev.ninegrid.server.zone.entity.Entity;
import dev.ninegrid.server.zone.entity.InteractionService;
import dev.ninegrid.server.zone.entity.PlayerEntity;
import dev.ninegrid.server.zone.entity.ZoneContext;
import dev.ninegrid.server.zone.external.Checkpointed;
import dev.ninegrid.text.UserMessage;
import dev.ninegrid.world.Position;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the one interaction that each of a zone's players may have open. Opening and closing are part of the running
 * transaction.
 *
 * <p>Each opening has a new serial number, which a request must name. A request that was repeated, or meant for
 * something that has been replaced since, therefore changes nothing.
 */
public final class OpenInteractions implements InteractionService {
    /** The reason for refusing a request about anything but what is open now. */
    private static final UserMessage NOT_OPEN = UserMessage.of("That is no longer open.");

    private static final int MIN_RANGE = 4 * Position.PER_TILE;

    /** How far a player may step back from a unit that was further away than the least range. */
    private static final int RANGE_MARGIN = 2 * Position.PER_TILE;

    private static final long SERIALS_PER_MILLI = 1_000;

    private final ZoneContext context;
    private final Map<PlayerEntity, Opening> openings = new LinkedHashMap<>();

    @Checkpointed
    private final TradeRequests tradeRequests;

    @Checkpointed
    private long lastSerial;

    /** The opening whose request is being carried out. */
    private @Nullable Opening handling;

    /**
     * One opening of an interaction.
     *
     * @param constantView null unless the interaction is constant
     * @param suspended a required dialog that this one has replaced, and that opens again afterwards
     */
    private record Opening(
            OpenInteraction interaction,
            long serial,
            Wire.@Nullable Interaction constantView,
            int range,
            @Nullable OpenInteraction suspended) {}

    /** @param tradeAnnouncer is given the names of a player who asks to trade, and of the one who is asked */
    public OpenInteractions(ZoneContext context, BiConsumer<String, String> tradeAnnouncer) {
        this.context = context;
        tradeRequests = new TradeRequests(context, this, tradeAnnouncer);
    }

    public @Nullable OpenInteraction of(PlayerEntity player) {
        Opening opening = openings.get(player);
        return opening == null ? null : opening.interaction();
    }

    /** Replaces whatever the player has open. */
    public void open(PlayerEntity player, OpenInteraction interaction) {
        Opening before = openings.get(player);
        OpenInteraction suspended = null;
        if (before != null && !interaction.isRequired()) {
            suspended = before.interaction().isRequired() ? before.interaction() : before.suspended();
        }
        set(player, opening(player, interaction, nextSerial(), rangeFor(player, interaction.unit()), suspended));
        if (before != null) {
            before.interaction().onClosed();
        }
    }

    /** Closes what the player has open, if anything. */
    public void close(PlayerEntity player) {
        Opening closing = openings.get(player);
        if (closing != null) {
            set(player, null);
            if (closing.suspended() != null) {
                open(player, closing.suspended());
            }
            closing.interaction().onClosed();
        }
    }

    private static Opening opening(
            PlayerEntity player,
            OpenInteraction interaction,
            long serial,
            int range,
            @Nullable OpenInteraction suspended) {
        return new Opening(
                interaction,
                serial,
                interaction.isConstant() ? view(player, interaction, serial) : null,
                range,
                suspended);
    }

    private void set(PlayerEntity player, @Nullable Opening next) {
        Opening before = openings.get(player);
        context.transaction().onRollback(() -> openings.compute(player, (same, current) -> before));
        openings.compute(player, (same, current) -> next);
    }

    /** Serials follow the clock, so that one from the player's last zone, or from before a restart, fits nothing. */
    private long nextSerial() {
        lastSerial = Math.max(lastSerial + 1, context.clock().millisIn(0) * SERIALS_PER_MILLI);
        return lastSerial;
    }

    private int rangeFor(PlayerEntity player, @Nullable Entity unit) {
        if (unit == null) {
            return 0;
        }
        // A conversation keeps its range, or each answer would let the player step further away.
        return handling != null && unit.equals(handling.interaction().unit())
                ? handling.range()
                : Math.max(MIN_RANGE, distance(player, unit) + RANGE_MARGIN);
    }

    private static int distance(PlayerEntity player, Entity unit) {
        return unit.kindData()
                .distanceFrom(player.unit().position(), unit.unit().position());
    }

    @Override
    public void closeInvalid() {
        openings.entrySet().stream()
                .filter(entry -> !isValid(entry.getKey(), entry.getValue()))
                .map(Map.Entry::getKey)
                .toList()
                .forEach(this::closeIfInvalid);
    }

    private void closeIfInvalid(PlayerEntity player) {
        for (Opening opening = openings.get(player);
                opening != null && !isValid(player, opening);
                opening = openings.get(player)) {
            close(player);
        }
    }

    private static boolean isValid(PlayerEntity player, Opening opening) {
        OpenInteraction interaction = opening.interaction();
        Entity unit = interaction.unit();
        if (player.isGone() || player.departure() != null || (unit != null && unit.isGone())) {
            return false;
        }
        boolean isNear = unit == null || (player.hasInView(unit) && distance(player, unit) <= opening.range());
        return (isNear || interaction.isRequired()) && interaction.isValid();
    }

    @Override
    public Wire.Interaction viewOf(PlayerEntity player) {
        Opening opening = openings.get(player);
        if (opening == null) {
            return Wire.Interaction.getDefaultInstance();
        }
        return opening.constantView() != null
                ? opening.constantView()
                : view(player, opening.interaction(), opening.serial());
    }

    private static Wire.Interaction view(PlayerEntity player, OpenInteraction interaction, long serial) {
        Entity unit = interaction.unit();
        var view = Wire.Interaction.newBuilder()
                .setSerial(serial)
                .setUnit(unit != null && player.hasInView(unit) ? unit.id() : 0)
                .setRequired(interaction.isRequired());
        interaction.describe(view);
        return view.build();
    }

    @Override
    public boolean handle(PlayerEntity player, Wire.InteractionRequest request) {
        closeIfInvalid(player);
        Opening opening = openings.get(player);
        boolean isCurrent = opening != null && opening.serial() == request.getSerial();
        if (request.hasClose()) {
            if (opening != null && isCurrent) {
                dismiss(player, opening.interaction());
            }
            return true;
        }
        if (opening == null || !isCurrent) {
            throw new InvalidRequestException(NOT_OPEN);
        }
        handling = opening;
        try {
            return opening.interaction().handle(request);
        } finally {
            handling = null;
        }
    }

    /** The refusal of a request that is meant for another kind of interaction. */
    static InvalidRequestException wrongWindow() {
        return new InvalidRequestException(UserMessage.of("That cannot be done in the window that is open."));
    }

    private void dismiss(PlayerEntity player, OpenInteraction interaction) {
        if (interaction.isRequired()) {
            throw new InvalidRequestException(UserMessage.of("This question needs an answer. Choose an option."));
        }
        close(player);
    }

    // Dialogs

    @Override
    public void ask(PlayerEntity player, Dialog dialog) {
        DialogInteraction.check(context, dialog);
        openIfHere(player, new DialogInteraction(context, this, player, dialog));
    }

    @Override
    public void closeDialog(PlayerEntity player) {
        Opening opening = openings.get(player);
        if (opening != null) {
            set(player, opening(player, opening.interaction(), opening.serial(), opening.range(), null));
            if (opening.interaction() instanceof DialogInteraction) {
                close(player);
            }
        }
    }

    @Override
    public Optional<Dialog> dialogOf(PlayerEntity player) {
        return of(player) instanceof DialogInteraction open ? Optional.of(open.dialog()) : Optional.empty();
    }

    // Shops, containers and trades

    @Override
    public void openShop(PlayerEntity player, Unit keeper, String name) {
        Entity seller = inThisZone(keeper);
        ApiArguments.requireEntry(context.game().data().shops(), "shops", name);
        var shop = new ShopInteraction(context, player, seller, name);
        if (!shop.isValid()) {
            throw new IllegalArgumentException("The currency of the shop '" + name
                    + "' is no item. Add it to \"items\" in game.json, or declare it as an integer attribute.");
        }
        openIfHere(player, shop);
    }

    @Override
    public void openContainer(PlayerEntity player, Unit container) {
        if (container instanceof PlayerEntity) {
            throw new IllegalArgumentException("A player cannot be a container. Move their items to another unit.");
        }
        openIfHere(player, new ContainerInteraction(context, player, inThisZone(container), false));
    }

    @Override
    public void openStorage(PlayerEntity player, Unit at) {
        openIfHere(player, new ContainerInteraction(context, player, inThisZone(at), true));
    }

    @Override
    public void requestTrade(PlayerEntity player, String other) {
        tradeRequests.ask(player, other);
    }

    @Override
    public void declineTrade(PlayerEntity player, String other) {
        tradeRequests.decline(player, other);
    }

    private Entity inThisZone(Unit unit) {
        if (ApiArguments.require(unit, "A unit") instanceof Entity entity
                && entity.zone().equals(context.api())) {
            return entity;
        }
        throw new IllegalArgumentException("The " + unit + " is in another zone. Give a unit of the player's zone.");
    }

    private void openIfHere(PlayerEntity player, OpenInteraction interaction) {
        if (!player.isGone()) {
            open(player, interaction);
        }
    }

    // Migration

    @Override
    public List<Nodes.ZoneState.Interaction> encode(PlayerEntity player) {
        var encoded = new ArrayList<Nodes.ZoneState.Interaction>();
        Opening opening = openings.get(player);
        if (opening != null) {
            encoded.add(encode(opening.interaction())
                    .setSerial(opening.serial())
                    .setRange(opening.range())
                    .build());
            if (opening.suspended() != null) {
                encoded.add(encode(opening.suspended()).build());
            }
        }
        return encoded;
    }

    private static Nodes.ZoneState.Interaction.Builder encode(OpenInteraction interaction) {
        Entity unit = interaction.unit();
        var state = Nodes.ZoneState.Interaction.newBuilder()
                .setUnit(unit == null ? 0 : unit.id())
                .setRequired(interaction.isRequired());
        interaction.encode(state);
        return state;
    }

    @Override
    public void restore(PlayerEntity player, List<Nodes.ZoneState.Interaction> encoded) {
        if (encoded.isEmpty()) {
            return;
        }
        Nodes.ZoneState.Interaction state = encoded.get(0);
        lastSerial = Math.max(lastSerial, state.getSerial());
        OpenInteraction interaction = decode(player, state);
        OpenInteraction suspended = encoded.size() > 1 ? decode(player, encoded.get(1)) : null;
        if (interaction != null) {
            set(player, opening(player, interaction, state.getSerial(), state.getRange(), suspended));
        } else if (suspended != null) {
            open(player, suspended);
        }
    }

    /** Null if it cannot continue. */
    private @Nullable OpenInteraction decode(PlayerEntity player, Nodes.ZoneState.Interaction state) {
        Entity unit = context.entities().withId(state.getUnit());
        if (unit == null && state.getUnit() != 0) {
            return null;
        }
        return switch (state.getKindCase()) {
            case DIALOG -> new DialogInteraction(context, this, player, DialogCodec.decode(state, unit));
            case SHOP -> new ShopInteraction(context, player, Objects.requireNonNull(unit), state.getShop());
            case CONTAINER_IS_STORAGE ->
                new ContainerInteraction(context, player, Objects.requireNonNull(unit), state.getContainerIsStorage());
            case TRADE ->
                new TradeInteraction(context, this, player, (PlayerEntity) Objects.requireNonNull(unit))
                        .restoredFrom(state.getTrade());
            case KIND_NOT_SET -> null;
        };
    }
}
