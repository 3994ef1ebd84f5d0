//! What every script has in common.

/// Makes a struct with an `enabled` field a script.
macro_rules! script {
    ($Script:ident) => {
        impl Switched for $Script {
            fn is_enabled(&self) -> bool {
                *self.enabled
            }
        }

        impl ScriptTrait for $Script {
            fn on_start(&mut self, ctx: &mut ScriptContext) -> GameResult {
                subscribe(ctx)
            }
        }
    };
}

/// Declares a script with some fields of its own, and then one for each setting. With `running`, it remembers which of
/// the world's things is its own.
macro_rules! script_with_settings {
    (
        $(#[doc = $doc:literal])*
        $Script:ident($Settings:ident $(, running $Id:ty)?) = $uuid:literal {
            $(#[doc = $own_doc:literal] $own:ident: $Own:ty,)*
        }
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq, TypeUuidProvider, ComponentProvider)]
        #[type_uuid(id = $uuid)]
        pub struct $Script {
            /// Switching it off acts as removing it does.
            pub enabled: InheritableVariable<bool>,
            $(#[doc = $own_doc] pub $own: InheritableVariable<$Own>,)*
            fields: Fields<$Settings>,
            $(running: Running<$Id>,)?
        }

        impl $Script {
            const OWN: &[[&str; 2]] =
                &[["enabled", "Switching it off acts as removing it does."], $([stringify!($own), $own_doc],)*];

            /// A script with these settings. They are checked when it reaches the world.
            pub fn new(settings: impl Into<$Settings>) -> Self {
                Self {
                    enabled: true.into(),
                    $($own: Default::default(),)*
                    fields: Fields::new(&settings.into()),
                    $(running: Running::<$Id>::default(),)?
                }
            }

            /// Its settings as they are now.
            pub fn settings(&self) -> $Settings {
                self.fields.settings()
            }

            /// Changes settings. In an instance of a prefab, the others go on following the prefab.
            pub fn tune(&mut self, change: impl FnOnce($Settings) -> $Settings) {
                self.fields.assign(&change(self.settings()));
            }

            $(
                /// Its id in the scene's world, from the end of its first tick on. Use it to stop what the script began.
                pub fn id(&self) -> Option<$Id> {
                    self.running.id()
                }
            )?
        }

        $(
            #[doc(hidden)]
            impl AsRef<Running<$Id>> for $Script {
                fn as_ref(&self) -> &Running<$Id> {
                    &self.running
                }
            }
        )?

        impl Default for $Script {
            fn default() -> Self {
                Self::new($Settings::default())
            }
        }

        #[doc(hidden)]
        impl Script for $Script {
            type Settings = $Settings;

            fn settings(&self) -> $Settings {
                self.settings()
            }
        }

        impl Visit for $Script {
            fn visit(&mut self, name: &str, visitor: &mut Visitor) -> VisitResult {
                let mut script = visitor.enter_region(name)?;
                fields::visit_optional("enabled", &mut self.enabled, &mut script);
                $(fields::visit_optional(stringify!($own), &mut self.$own, &mut script);)*
                self.fields.visit(&mut script);
                Ok(())
            }
        }

        impl Reflect for $Script {
            fn fields_ref(&self, lend: &mut dyn FnMut(&[FieldRef])) {
                let values = [&self.enabled as &dyn FieldValue, $(&self.$own,)*].into_iter().chain(self.fields.values());
                fields::with_metadata(Self::OWN, $Settings::FIELDS, |all| {
                    lend(&all.iter().zip(values).map(|(metadata, value)| FieldRef { metadata, value }).collect::<Vec<_>>());
                });
            }

            fn fields_mut(&mut self, lend: &mut dyn FnMut(&mut [FieldMut])) {
                let own = [&mut self.enabled as &mut dyn FieldValue, $(&mut self.$own,)*];
                let values = own.into_iter().chain(self.fields.values_mut());
                fields::with_metadata(Self::OWN, $Settings::FIELDS, |all| {
                    let fields = all.iter().zip(values).map(|(metadata, value)| FieldMut { metadata, value });
                    lend(&mut fields.collect::<Vec<_>>());
                });
            }

            fn doc(&self) -> &'static str {
                concat!($($doc, "\n"),*)
            }

            plain_reflection!();
        }

        script!($Script);
    };
}

/// The rest of `Reflect`, as its derive has it.
macro_rules! plain_reflection {
    () => {
        fn source_path() -> &'static str {
            file!()
        }

        fn derived_types() -> &'static [std::any::TypeId] {
            &[]
        }

        fn query_derived_types(&self) -> &'static [std::any::TypeId] {
            &[]
        }

        fn type_name(&self) -> &'static str {
            std::any::type_name::<Self>()
        }

        fn assembly_name(&self) -> &'static str {
            Self::type_assembly_name()
        }

        fn type_assembly_name() -> &'static str {
            env!("CARGO_PKG_NAME")
        }

        fn try_clone_box(&self) -> Option<Box<dyn Reflect>> {
            Some(Box::new(self.clone()))
        }

        fn into_any(self: Box<Self>) -> Box<dyn std::any::Any> {
            self
        }

        fn as_any(&self, lend: &mut dyn FnMut(&dyn std::any::Any)) {
            lend(self);
        }

        fn as_any_mut(&mut self, lend: &mut dyn FnMut(&mut dyn std::any::Any)) {
            lend(self);
        }

        fn as_reflect(&self, lend: &mut dyn FnMut(&dyn Reflect)) {
            lend(self);
        }

        fn as_reflect_mut(&mut self, lend: &mut dyn FnMut(&mut dyn Reflect)) {
            lend(self);
        }

        fn set(&mut self, value: Box<dyn Reflect>) -> Result<Box<dyn Reflect>, Box<dyn Reflect>> {
            Ok(Box::new(std::mem::replace(self, value.take()?)))
        }
    };
}

pub(super) use {plain_reflection, script, script_with_settings};
