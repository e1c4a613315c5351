import django.core.validators
import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):

    initial = True

    dependencies = [
        ('events', '0001_initial'),
        ('scoring', '0001_initial'),
    ]

    operations = [
        migrations.CreateModel(
            name='LeagueGame',
            fields=[
            ],
            options={
                'verbose_name': 'league game',
                'proxy': True,
                'indexes': [],
                'constraints': [],
            },
            bases=('events.game',),
        ),
        migrations.CreateModel(
            name='LeaguePlayer',
            fields=[
            ],
            options={
                'verbose_name': 'league player',
                'proxy': True,
                'indexes': [],
                'constraints': [],
            },
            bases=('events.entry',),
        ),
        migrations.CreateModel(
            name='Elimination',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('field_size', models.PositiveIntegerField(editable=False, help_text='Any higher seed is a replacement.')),
                ('concern', models.TextField(blank=True, editable=False, help_text='How the bracket or its title differs from the corrected games.')),
                ('accepted_concern', models.TextField(blank=True, editable=False, help_text='What the judge let stand.')),
                ('stage', models.OneToOneField(editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='elimination', to='events.stage')),
            ],
            options={
                'ordering': ['-quarter__number'],
            },
        ),
        migrations.CreateModel(
            name='FirstVersion',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('reported_at', models.DateTimeField()),
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='first_version', to='events.game')),
                ('loser', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.entry')),
                ('stage', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.stage')),
                ('winner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.entry')),
            ],
        ),
        migrations.CreateModel(
            name='League',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('first_quarter', models.PositiveIntegerField(editable=False)),
                ('founding_rating', models.IntegerField(blank=True, default=1500, help_text='For everyone who plays in the first quarter that has a game. Leave blank to give none.', null=True, validators=[django.core.validators.MinValueValidator(-100000), django.core.validators.MaxValueValidator(100000)])),
                ('games_for_rating', models.PositiveSmallIntegerField(default=4, help_text='Patrol games against rated players, within a quarter and the three before it.', validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='games for a first rating')),
                ('games_for_rollover_rating', models.PositiveSmallIntegerField(default=4, help_text='Games of any kind and any age against rated players.', validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='games for a first rating at rollover')),
                ('points_table', models.JSONField(blank=True, default=list, editable=False)),
                ('games_for_elimination', models.PositiveSmallIntegerField(default=6, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='games for the elimination round')),
                ('require_positive_points', models.BooleanField(default=False, verbose_name='the elimination round needs positive net points')),
                ('high_title', models.CharField(default='CyberKnight', max_length=40, verbose_name='higher title')),
                ('high_prefix', models.CharField(default='Sir_', max_length=20, verbose_name="higher title's prefix")),
                ('high_title_games', models.PositiveSmallIntegerField(default=12, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name='games for the higher title')),
                ('high_title_percent', models.PositiveSmallIntegerField(default=60, validators=[django.core.validators.MaxValueValidator(100)], verbose_name='percentage won for the higher title')),
                ('low_title', models.CharField(default='CyberSquire', max_length=40, verbose_name='lower title')),
                ('low_prefix', models.CharField(default='Squire_', max_length=20, verbose_name="lower title's prefix")),
                ('challenge_days', models.PositiveSmallIntegerField(default=7, validators=[django.core.validators.MinValueValidator(1), django.core.validators.MaxValueValidator(1000)], verbose_name='days before a challenge expires')),
                ('reminder_wait_hours', models.PositiveSmallIntegerField(default=24, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name='hours from an unreported game to its reminder')),
                ('desk_wait_hours', models.PositiveSmallIntegerField(default=24, validators=[django.core.validators.MaxValueValidator(1000)], verbose_name="hours from the reminder to the judge's desk")),
                ('elimination_stage', models.OneToOneField(editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.stage')),
                ('event', models.OneToOneField(editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='league', to='events.event')),
                ('other_stage', models.OneToOneField(editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.stage')),
                ('patrol_stage', models.OneToOneField(editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.stage')),
            ],
            options={
                'ordering': ['event__name'],
            },
        ),
        migrations.CreateModel(
            name='Challenge',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('sent_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('expires_at', models.DateTimeField(blank=True, null=True)),
                ('revealed_at', models.DateTimeField(blank=True, null=True)),
                ('settled_at', models.DateTimeField(blank=True, help_text='When nothing was left to choose.', null=True)),
                ('called_off_at', models.DateTimeField(blank=True, null=True)),
                ('challenger', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='challenges_sent', to='events.entry')),
                ('game', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='challenges', to='events.game')),
                ('opponent', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='challenges_received', to='events.entry')),
                ('elimination', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.CASCADE, related_name='challenges', to='ratings.elimination')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='challenges', to='ratings.league')),
            ],
            options={
                'ordering': ['sent_at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='LedgerLine',
            fields=[
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, primary_key=True, related_name='ledger_line', serialize=False, to='events.game')),
                ('reported_in', models.PositiveIntegerField()),
                ('state', models.CharField(choices=[('credited', 'Credited'), ('held', 'Held'), ('lapsed', 'Lapsed'), ('rating only', 'Rating only'), ('not counted', 'Not counted')], max_length=11)),
                ('winner_rating', models.IntegerField(null=True)),
                ('loser_rating', models.IntegerField(null=True)),
                ('counted_in', models.PositiveIntegerField(null=True)),
                ('rating_points', models.IntegerField()),
                ('standing_points', models.IntegerField()),
                ('was_held', models.BooleanField()),
                ('league', models.ForeignKey(db_index=False, on_delete=django.db.models.deletion.CASCADE, related_name='ledger', to='ratings.league')),
                ('loser', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.player')),
                ('winner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.player')),
            ],
        ),
        migrations.CreateModel(
            name='Link',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='links', to='ratings.league')),
                ('tournament', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='league_links', to='events.event')),
            ],
            options={
                'verbose_name': 'linked tournament',
            },
        ),
        migrations.CreateModel(
            name='LinkedGame',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('game', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='linked', to='events.game')),
                ('link', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='games', to='ratings.link')),
                ('source', models.ForeignKey(null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='events.game')),
            ],
        ),
        migrations.CreateModel(
            name='Quarter',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField(help_text='Four times the year, plus 0 to 3.')),
                ('starts_at', models.DateTimeField()),
                ('ends_at', models.DateTimeField(help_text='The first moment of the next quarter.')),
                ('closed_at', models.DateTimeField(blank=True, null=True)),
                ('stored_settings', models.JSONField()),
                ('opening', models.JSONField(default=dict, editable=False)),
                ('records', models.JSONField(default=list, editable=False)),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='quarters', to='ratings.league')),
                ('standings', models.OneToOneField(editable=False, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='+', to='scoring.standings')),
            ],
            options={
                'ordering': ['number'],
            },
        ),
        migrations.CreateModel(
            name='Lot',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('number', models.PositiveIntegerField()),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.entry')),
                ('quarter', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='lots', to='ratings.quarter')),
            ],
        ),
        migrations.AddField(
            model_name='elimination',
            name='quarter',
            field=models.OneToOneField(editable=False, on_delete=django.db.models.deletion.CASCADE, related_name='elimination', to='ratings.quarter'),
        ),
        migrations.CreateModel(
            name='SchedulingNote',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('text', models.TextField()),
                ('at', models.DateTimeField(default=django.utils.timezone.now)),
                ('challenge', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='notes', to='ratings.challenge')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.entry')),
            ],
            options={
                'ordering': ['at', 'pk'],
            },
        ),
        migrations.CreateModel(
            name='SealedChoice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('ship', models.CharField(max_length=100)),
                ('options', models.CharField(blank=True, max_length=500)),
                ('second_package', models.CharField(blank=True, max_length=500)),
                ('picked', models.PositiveSmallIntegerField(blank=True, help_text='Package 1 or 2.', null=True)),
                ('challenge', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='sealed', to='ratings.challenge')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.entry')),
            ],
            options={
                'abstract': False,
            },
        ),
        migrations.CreateModel(
            name='Ship',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=100)),
                ('has_option_mounts', models.BooleanField(default=False, help_text='Its player may list two packages.')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='ships', to='ratings.league')),
            ],
            options={
                'ordering': ['name'],
            },
        ),
        migrations.CreateModel(
            name='Title',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('name', models.CharField(max_length=40)),
                ('prefix', models.CharField(max_length=20)),
                ('is_high', models.BooleanField(verbose_name='the higher title')),
                ('awarded_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('elimination', models.OneToOneField(on_delete=django.db.models.deletion.CASCADE, related_name='title', to='ratings.elimination')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='titles', to='events.entry')),
            ],
            options={
                'ordering': ['-elimination__quarter__number'],
            },
        ),
        migrations.CreateModel(
            name='Choice',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('ship', models.CharField(max_length=100)),
                ('options', models.CharField(blank=True, max_length=500)),
                ('second_package', models.CharField(blank=True, max_length=500)),
                ('picked', models.PositiveSmallIntegerField(blank=True, help_text='Package 1 or 2.', null=True)),
                ('challenge', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='choices', to='ratings.challenge')),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='+', to='events.entry')),
            ],
            options={
                'abstract': False,
                'constraints': [models.UniqueConstraint(fields=('challenge', 'entry'), name='one_choice_a_side')],
            },
        ),
        migrations.CreateModel(
            name='GivenRating',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('quarter', models.PositiveIntegerField(help_text="The league's first, for a starting rating.")),
                ('rating', models.IntegerField(validators=[django.core.validators.MinValueValidator(-100000), django.core.validators.MaxValueValidator(100000)])),
                ('entry', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='given_ratings', to='events.entry')),
            ],
            options={
                'constraints': [models.UniqueConstraint(fields=('entry', 'quarter'), name='one_given_rating_a_quarter')],
            },
        ),
        migrations.CreateModel(
            name='Claim',
            fields=[
                ('id', models.BigAutoField(auto_created=True, primary_key=True, serialize=False, verbose_name='ID')),
                ('is_elimination', models.BooleanField(default=False)),
                ('played_at', models.DateTimeField(verbose_name='the game ended')),
                ('note', models.TextField(blank=True)),
                ('noted_at', models.DateTimeField(default=django.utils.timezone.now)),
                ('reminded_at', models.DateTimeField(blank=True, null=True)),
                ('disputed_at', models.DateTimeField(blank=True, null=True)),
                ('dispute', models.TextField(blank=True)),
                ('at_desk_at', models.DateTimeField(blank=True, null=True)),
                ('complaint', models.TextField(blank=True, help_text='The steps that the winner took.')),
                ('closed_at', models.DateTimeField(blank=True, null=True)),
                ('end', models.CharField(blank=True, choices=[('reported', 'Reported by the loser'), ('awarded', 'Awarded by the judge'), ('rejected', 'Rejected by the judge'), ('withdrawn', 'Withdrawn')], max_length=9)),
                ('ruling', models.TextField(blank=True)),
                ('game', models.ForeignKey(blank=True, null=True, on_delete=django.db.models.deletion.SET_NULL, related_name='claims', to='events.game')),
                ('loser', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='claims_against', to='events.entry')),
                ('winner', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='claims_made', to='events.entry')),
                ('league', models.ForeignKey(on_delete=django.db.models.deletion.CASCADE, related_name='claims', to='ratings.league')),
            ],
            options={
                'ordering': ['played_at', 'pk'],
                'constraints': [models.CheckConstraint(condition=models.Q(('winner', models.F('loser')), _negated=True), name='no_claim_on_oneself')],
            },
        ),
        migrations.AddConstraint(
            model_name='challenge',
            constraint=models.CheckConstraint(condition=models.Q(('challenger', models.F('opponent')), _negated=True), name='no_challenge_to_oneself'),
        ),
        migrations.AddIndex(
            model_name='ledgerline',
            index=models.Index(fields=['league', 'reported_in'], name='ratings_led_league__00766b_idx'),
        ),
        migrations.AddIndex(
            model_name='ledgerline',
            index=models.Index(fields=['league', 'counted_in'], name='ratings_led_league__65b5c1_idx'),
        ),
        migrations.AddConstraint(
            model_name='link',
            constraint=models.UniqueConstraint(fields=('league', 'tournament'), name='one_link_a_tournament'),
        ),
        migrations.AddIndex(
            model_name='quarter',
            index=models.Index(fields=['league', 'ends_at'], name='ratings_qua_league__8d86be_idx'),
        ),
        migrations.AddConstraint(
            model_name='quarter',
            constraint=models.UniqueConstraint(fields=('league', 'number'), name='one_quarter_a_number'),
        ),
        migrations.AddConstraint(
            model_name='lot',
            constraint=models.UniqueConstraint(fields=('quarter', 'entry'), name='one_lot_an_entry'),
        ),
        migrations.AddConstraint(
            model_name='sealedchoice',
            constraint=models.UniqueConstraint(fields=('challenge', 'entry'), name='one_sealedchoice_a_side'),
        ),
        migrations.AddConstraint(
            model_name='ship',
            constraint=models.UniqueConstraint(fields=('league', 'name'), name='one_ship_a_name'),
        ),
    ]
